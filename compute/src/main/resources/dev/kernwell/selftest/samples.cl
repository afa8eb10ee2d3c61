// Operands and results of every type travel as longs. A work-item takes one from each section.
#define SAMPLES global const long* xs, global const long* ys, global long* guarded
#define INDEX(SECTION) (SECTION * get_global_size(0) + get_global_id(0))
#define RESULT(SECTION) guarded[GUARD + INDEX(SECTION)]
