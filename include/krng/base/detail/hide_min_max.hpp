// <windows.h> and some applications define min and max as macros, which would rewrite every
// engine's min() and max(). Each public header starts with this file and ends with
// restore_min_max.hpp, so neither has an include guard.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
