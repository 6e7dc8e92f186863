#include "common/cpu.hpp"

#if defined(LOSHU_X86_64) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>
#endif

namespace loshu {

bool has_avx2() {
#if !defined(LOSHU_X86_64)
  return false;
#elif defined(_MSC_VER)
  int registers[4];
  __cpuid(registers, 0);
  if (registers[0] < 7) return false;
  __cpuid(registers, 1);
  constexpr int kPopcntOsxsaveAvx = 1 << 23 | 1 << 27 | 1 << 28;
  if ((registers[2] & kPopcntOsxsaveAvx) != kPopcntOsxsaveAvx) return false;
  if ((_xgetbv(0) & 6) != 6) return false;  // the system must save the wide registers
  __cpuidex(registers, 7, 0);
  constexpr int kBmi1Avx2 = 1 << 3 | 1 << 5;
  return (registers[1] & kBmi1Avx2) == kBmi1Avx2;
#else
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("popcnt");
#endif
}

bool has_avx512() {
#if !defined(LOSHU_X86_64)
  return false;
#elif defined(_MSC_VER)
  if (!has_avx2() || (_xgetbv(0) & 0xE0) != 0xE0) return false;
  int registers[4];
  __cpuidex(registers, 7, 0);
  constexpr unsigned kFDqBwVl = 1u << 16 | 1u << 17 | 1u << 30 | 1u << 31;
  constexpr int kVbmiBitalgVpopcntdq = 1 << 1 | 1 << 12 | 1 << 14;
  return (static_cast<unsigned>(registers[1]) & kFDqBwVl) == kFDqBwVl &&
         (registers[2] & kVbmiBitalgVpopcntdq) == kVbmiBitalgVpopcntdq;
#else
  return has_avx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
         __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512bitalg") &&
         __builtin_cpu_supports("avx512vbmi");
#endif
}

}  // namespace loshu
