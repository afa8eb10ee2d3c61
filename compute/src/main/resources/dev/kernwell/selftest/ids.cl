// Each work-item writes eight answers for each of three dimensions.

// The remainder keeps a wrong id from writing far outside the buffer.
#define PLACE(D) ((get_global_id(D) - get_global_offset(D)) % get_global_size(D))
#define ITEM (PLACE(0) + get_global_size(0) * (PLACE(1) + get_global_size(1) * PLACE(2)))

#define ANSWER(D)                                                 \
  {                                                               \
    global ulong* answers = guarded + GUARD + 8 * (3 * ITEM + D); \
    answers[0] = get_local_size(D);                               \
    answers[1] = get_global_size(D);                              \
    answers[2] = get_global_offset(D);                            \
    answers[3] = get_global_id(D);                                \
    answers[4] = get_local_id(D);                                 \
    answers[5] = get_group_id(D);                                 \
    answers[6] = get_num_groups(D);                               \
    answers[7] = get_work_dim();                                  \
  }

kernel void ids(global ulong* guarded) {
  ANSWER(0) ANSWER(1) ANSWER(2)
}

// The dimension need not be a constant.
kernel void ids_in_loop(global ulong* guarded) {
  for (uint d = 0; d < 3; d++) ANSWER(d)
}
