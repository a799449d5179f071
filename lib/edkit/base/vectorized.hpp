#pragma once

#include <cstdint>

/// Marks a function of integer loops that is compiled twice, with and without AVX2, so that the
/// loader can pick the version that the processor has. Whatever it calls is compiled into it.
/// It must not throw: GCC 12 lets no exception through the dispatch.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__) && __GNUC__ >= 12
#define EDKIT_VECTORIZED                                           \
  [[gnu::flatten, gnu::target_clones("arch=x86-64-v3", "default"), \
    gnu::optimize("vect-cost-model=dynamic")]]
#else
#define EDKIT_VECTORIZED
#endif
