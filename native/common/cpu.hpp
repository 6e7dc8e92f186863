#pragma once

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LOSHU_X86_64 1
#endif

// Only the code between these marks is compiled for the instruction set. A compiler flag would also
// reach the standard library's inline functions, which the linker shares between files. So include
// the library's headers first, and keep what lies between the marks private to its file.
#define LOSHU_PRAGMA(text) _Pragma(#text)
#if defined(LOSHU_X86_64) && defined(__clang__)
#define LOSHU_BEGIN_TARGET(set) \
  LOSHU_PRAGMA(clang attribute push(__attribute__((target(set))), apply_to = function))
#define LOSHU_END_TARGET LOSHU_PRAGMA(clang attribute pop)
#elif defined(LOSHU_X86_64) && defined(__GNUC__)
#define LOSHU_BEGIN_TARGET(set) LOSHU_PRAGMA(GCC push_options) LOSHU_PRAGMA(GCC target(set))
#define LOSHU_END_TARGET LOSHU_PRAGMA(GCC pop_options)
#else
#define LOSHU_BEGIN_TARGET(set)
#define LOSHU_END_TARGET
#endif

#define LOSHU_BEGIN_AVX2 LOSHU_BEGIN_TARGET("avx2,bmi,popcnt")
#define LOSHU_BEGIN_AVX512                                                               \
  LOSHU_BEGIN_TARGET(                                                                    \
      "avx2,bmi,popcnt,avx512f,avx512vl,avx512bw,avx512dq,avx512vpopcntdq,avx512bitalg," \
      "avx512vbmi")

namespace loshu {

// Whether the processor and the system run AVX2, BMI1 and POPCNT.
bool has_avx2();

// The same, and AVX-512 F, VL, BW, DQ, VBMI, VPOPCNTDQ and BITALG: from Ice Lake and Zen 4 on.
bool has_avx512();

}  // namespace loshu
