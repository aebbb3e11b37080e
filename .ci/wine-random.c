// Wine 8 has no bcryptprimitives.dll, without which no Rust program starts. This stands in for it
// in the checks. It is never shipped.
#include <windows.h>
#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
