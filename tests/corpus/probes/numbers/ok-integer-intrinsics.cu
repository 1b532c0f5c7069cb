// Probes the integer and SIMD intrinsics bit for bit.
#define LOCALS bool high, low;
#define LANES(X, f, ...) X(f##2(__VA_ARGS__)) X(f##4(__VA_ARGS__))
// clang-format off
#define ROWS(X) \
    X(__vibmax_s32(i, j, &high)) X((__vibmin_u32(a, b, &high), high)) X(__vibmin_s16x2(a, b, &high, &low)) \
    X((__vibmax_u16x2(a, b, &high, &low), 2 * high + low)) \
    X(__popc(a)) X(__popcll(p)) X(__clz(i)) X(__clzll(m)) X(__ffs(i)) X(__ffsll(m)) X(__brev(a)) X(__brevll(p)) \
    X(__byte_perm(a, b, c)) X(__mul24(i, j)) X(__umul24(a, b)) X(__mulhi(i, j)) X(__umulhi(a, b)) \
    X(__mul64hi(m, n)) X(__umul64hi(p, q)) X(__sad(i, j, c)) X(__usad(a, b, c)) X(__hadd(i, j)) X(__rhadd(i, j)) \
    X(__uhadd(a, b)) X(__urhadd(a, b)) X(__funnelshift_l(a, b, c)) X(__funnelshift_lc(a, b, c)) \
    X(__funnelshift_r(a, b, c)) X(__funnelshift_rc(a, b, c)) X(__fns(a, b % 32, int(c % 9) - 4)) X(__dp4a(i, j, k)) \
    X(__dp4a(a, b, c)) X(__dp2a_lo(i, j, k)) X(__dp2a_lo(a, b, c)) X(__dp2a_hi(i, j, k)) X(__dp2a_hi(a, b, c)) \
    X(__dp4a(make_char4(i, j, k, 3), make_char4(k, i, -2, j), k)) \
    X(__dp2a_hi(make_ushort2(a, b), make_uchar4(a, b, c, 9), c)) X(min(i, j)) X(min(i, b)) X(max(a, j)) \
    X(max(m, q)) X(min(m, n)) X(min(long(m), long(n))) X(umin(a, b)) X(umax(a, b)) X(llmin(m, n)) X(llmax(m, n)) \
    X(ullmin(p, q)) X(ullmax(p, q)) X(abs(i | 1)) X(llabs(m | 1)) X(__nv_bswap16(a)) X(__nv_bswap32(a)) \
    X(__nv_bswap64(p)) LANES(X, __vabs, a) LANES(X, __vabsss, a) LANES(X, __vneg, a) LANES(X, __vnegss, a) \
    LANES(X, __vabsdiffs, a, b) LANES(X, __vabsdiffu, a, b) LANES(X, __vadd, a, b) LANES(X, __vaddss, a, b) \
    LANES(X, __vaddus, a, b) LANES(X, __vavgs, a, b) LANES(X, __vavgu, a, b) LANES(X, __vhaddu, a, b) \
    LANES(X, __vmaxs, a, b) LANES(X, __vmaxu, a, b) LANES(X, __vmins, a, b) LANES(X, __vminu, a, b) \
    LANES(X, __vsads, a, b) LANES(X, __vsadu, a, b) LANES(X, __vsub, a, b) LANES(X, __vsubss, a, b) \
    LANES(X, __vsubus, a, b) LANES(X, __vcmpeq, a, b) LANES(X, __vcmpne, a, b) LANES(X, __vcmpges, a, b) \
    LANES(X, __vcmpgeu, a, b) LANES(X, __vcmpgts, a, b) LANES(X, __vcmpgtu, a, b) LANES(X, __vcmples, a, b) \
    LANES(X, __vcmpleu, a, b) LANES(X, __vcmplts, a, b) LANES(X, __vcmpltu, a, b) LANES(X, __vseteq, a, b) \
    LANES(X, __vsetne, a, b) LANES(X, __vsetges, a, b) LANES(X, __vsetgeu, a, b) LANES(X, __vsetgts, a, b) \
    LANES(X, __vsetgtu, a, b) LANES(X, __vsetles, a, b) LANES(X, __vsetleu, a, b) LANES(X, __vsetlts, a, b) \
    LANES(X, __vsetltu, a, b) X(__vimax_s32_relu(i, j)) X(__vimax_s16x2_relu(a, b)) X(__vimax3_s32(i, j, k)) \
    X(__vimax3_u32(a, b, c)) X(__vimax3_s32_relu(i, j, k)) X(__vimax3_s16x2(a, b, c)) X(__vimax3_u16x2(a, b, c)) \
    X(__vimax3_s16x2_relu(a, b, c)) X(__viaddmax_s32(i, j, k)) X(__viaddmax_u32(a, b, c)) \
    X(__viaddmax_s32_relu(i, j, k)) X(__viaddmax_s16x2(a, b, c)) X(__viaddmax_u16x2(a, b, c)) \
    X(__viaddmax_s16x2_relu(a, b, c)) X(__vimin_s32_relu(i, j)) X(__vimin_s16x2_relu(a, b)) \
    X(__vimin3_s32(i, j, k)) X(__vimin3_u32(a, b, c)) X(__vimin3_s32_relu(i, j, k)) X(__vimin3_s16x2(a, b, c)) \
    X(__vimin3_u16x2(a, b, c)) X(__vimin3_s16x2_relu(a, b, c)) X(__viaddmin_s32(i, j, k)) \
    X(__viaddmin_u32(a, b, c)) X(__viaddmin_s32_relu(i, j, k)) X(__viaddmin_s16x2(a, b, c)) \
    X(__viaddmin_u16x2(a, b, c)) X(__viaddmin_s16x2_relu(a, b, c))
// clang-format on
#include "../survey.h"
