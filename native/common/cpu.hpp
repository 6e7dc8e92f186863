#pragma once

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define LOSHU_X86_64 1
#endif

namespace loshu {

// Whether the processor and the system run AVX2, BMI1 and POPCNT.
bool has_avx2();

}  // namespace loshu
