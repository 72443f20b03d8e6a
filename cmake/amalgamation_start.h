/* Tiles and meshes must be the same on every platform, so each operation on doubles is rounded
 * once, as written, whatever the project's flags: none is fused, reordered or kept in x87's 80
 * bits. */
#include <float.h>

#if defined(__clang__)
#if defined(__FAST_MATH__) || __FINITE_MATH_ONLY__
#error "Compile tileknit.c with -fno-fast-math, or its tiles may differ from other platforms'"
#elif FLT_EVAL_METHOD == 2
#error "Compile tileknit.c with -msse2, or its tiles may differ from other platforms'"
#endif
/* -ffp-contract=fast ignores the second pragma, but Clang does not fuse what may trap. */
#if defined(__FMA__) && __clang_major__ >= 14
#pragma clang fp exceptions(maytrap)
#endif
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#if defined(__FP_FAST_FMA) || __GCC_IEC_559 < 2
#pragma GCC optimize("no-fast-math", "fp-contract=off")
#endif
#if (defined(__i386__) || defined(__x86_64__)) && FLT_EVAL_METHOD != 0
#include <immintrin.h> /* first, since GCC 12 cannot read it after the pragma */
#pragma GCC target("sse2", "fpmath=sse")
#endif
#elif defined(_MSC_VER)
#pragma float_control(precise, on)
#pragma fp_contract(off)
#endif

/* Some internal functions serve only the tools library, and one source's locals may have the names
 * of another's statics. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#include "tileknit.h"
