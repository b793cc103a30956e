repo:
  namespace: krng
  api: v2.0
