// Undoes hide_min_max.hpp.
#pragma pop_macro("max")
#pragma pop_macro("min")
