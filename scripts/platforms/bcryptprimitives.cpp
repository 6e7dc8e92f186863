// Rust extensions, such as pydantic's, import this one function. Wine 8 lacks its library.
#include <windows.h>

extern "C" BOOLEAN NTAPI SystemFunction036(PVOID buffer, ULONG length);  // RtlGenRandom

extern "C" __declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE buffer, SIZE_T length) {
  return SystemFunction036(buffer, static_cast<ULONG>(length));
}
