#define EACH_INTEGER_TYPE(DO, WITH)                                           \
  DO(char, 0, WITH) DO(uchar, 1, WITH) DO(short, 2, WITH) DO(ushort, 3, WITH) \
  DO(int, 4, WITH) DO(uint, 5, WITH) DO(long, 6, WITH) DO(ulong, 7, WITH)
