// Probes the math functions that CUDA adds to the C library's, and their overloads, to five digits.
#include <cuComplex.h>
#include <math_constants.h>
#include <cstdio>

#define SHOW(...)                                                                                                      \
    printf("%s: %.5g %.5g %.5g, %d bytes\n", #__VA_ARGS__, AT(0, __VA_ARGS__), AT(1, __VA_ARGS__), AT(2, __VA_ARGS__), \
           int(sizeof(__VA_ARGS__)));
#define AT(index, ...) (d = inputs[index], x = d, double(__VA_ARGS__))
#define BOTH(name)    \
    SHOW(name##f(x)); \
    SHOW(name(d));    \
    SHOW(name(x));

__global__ void functions(double first, double second, double third) {
    const double inputs[] = {first, second, third};
    double d, e, f;
    float x, y, z;
    BOTH(rsqrt);
    BOTH(rcbrt);
    BOTH(exp10);
    BOTH(sinpi);
    BOTH(cospi);
    BOTH(erfinv);
    BOTH(erfcinv);
    BOTH(erfcx);
    BOTH(normcdf);
    BOTH(normcdfinv);
    BOTH(cyl_bessel_i0);
    BOTH(cyl_bessel_i1);
    BOTH(j0);
    BOTH(y1);
    BOTH(tgamma);
    BOTH(exp);
    BOTH(log1p);
    SHOW(sinpi(d * 400));
    SHOW(cospif(x * 1000 + 0.5f));
    SHOW(erfcx(d * 100));
    SHOW(erfcinv(d * 1e-200));
    SHOW(normcdfinv(d * 1e-9));
    SHOW(rhypotf(x, 2));
    SHOW(rhypot(d, 2));
    SHOW(norm3df(x, 1, 2));
    SHOW(rnorm3d(d, 1, 2));
    SHOW(norm4d(d, 1e200, 2, 3));
    SHOW(rnorm4df(x, 1, 2, 3));
    SHOW(norm(3, inputs));
    SHOW(rnorm(2, inputs));
    SHOW(pow(x, 2));
    SHOW(pow(x, 2.0));
    SHOW(abs(-x));
    SHOW((sincosf(x, &y, &z), y - z));
    SHOW((sincos(x, &y, &z), y - z));
    SHOW((sincospi(d, &e, &f), e + 2 * f));
    SHOW((__sincosf(x, &y, &z), y - z));
    SHOW(__sinf(x));
    SHOW(__cosf(x));
    SHOW(__tanf(x));
    SHOW(__expf(x));
    SHOW(__exp10f(x));
    SHOW(__logf(x));
    SHOW(__log10f(x));
    SHOW(__powf(x, 2.5f));
    SHOW(isnan(__powf(-x, 2)));
    SHOW(__fdividef(x, 3));
    SHOW(__fdividef(x * 1e38f, 2e38f));
    SHOW(__tanhf(x) > 0.24f);
    SHOW(CUDART_PI_F * x);
    SHOW(CUDART_SQRT_TWO * d);
    SHOW(CUDART_INF_F);
    SHOW(cuCabsf(cuCdivf(make_cuComplex(x, 2), cuConjf(make_cuComplex(3, x)))));
    SHOW(cuCimag(
        cuCfma(make_cuDoubleComplex(d, 2), make_cuDoubleComplex(3, d), cuComplexFloatToDouble(make_cuComplex(1, x)))));
}
int main() {
    functions<<<1, 1>>>(0.25, 0.625, 0.875);
    cudaDeviceSynchronize();
    printf("host %.5g %.5g %.5g %u\n", rsqrt(2.0), normcdff(1.0f), erfinv(0.5), max(1u, -1));
    return 0;
}
