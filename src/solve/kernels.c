#include "solve/kernels.h"

const knit_kernels *knit_choose_kernels(tkn_isa isa)
{
    switch (isa) {
    case TKN_ISA_BEST: {
        const knit_kernels *avx2 = knit_avx2_kernels();
        return avx2 ? avx2 : &knit_scalar_kernels;
    }
    case TKN_ISA_SCALAR:
        return &knit_scalar_kernels;
    case TKN_ISA_AVX2:
        return knit_avx2_kernels();
    default:
        return NULL;
    }
}

const char *tkn_isa_name(tkn_isa isa)
{
    const knit_kernels *kernels = knit_choose_kernels(isa);
    return kernels ? kernels->name : NULL;
}
