#include "solve/kernels.h"

static const knit_kernels *kernels_of(tkn_isa isa)
{
    switch (isa) {
    case TKN_ISA_SCALAR:
        return &knit_scalar_kernels;
    case TKN_ISA_AVX2:
        return knit_avx2_kernels();
    case TKN_ISA_AVX512:
        return knit_avx512_kernels();
    case TKN_ISA_AVX512_VBMI:
        return knit_vbmi_kernels();
    case TKN_ISA_NEON:
        return knit_neon_kernels();
    case TKN_ISA_WASM_SIMD:
        return knit_wasm_kernels();
    default:
        return NULL;
    }
}

const knit_kernels *knit_choose_kernels(tkn_isa isa)
{
    const knit_kernels *kernels = kernels_of(isa);
    for (tkn_isa other = TKN_ISA_COUNT - 1; isa == TKN_ISA_BEST && !kernels; other--) {
        kernels = kernels_of(other);
    }
    return kernels;
}

const char *tkn_isa_name(tkn_isa isa)
{
    const knit_kernels *kernels = knit_choose_kernels(isa);
    return kernels ? kernels->name : NULL;
}
