// Probes the arithmetic, the comparisons and the conversions of inline PTX bit for bit.
#define LOCALS                                                  \
    const unsigned short r = in.h[0], s = in.h[1], t = in.h[2]; \
    const unsigned u = r | in.h[3] << 16, v = s | in.h[4] << 16, w = t | in.h[5] << 16, few = b % 40, some = c % 40;
#define TYPE_h ushort
#define TYPE_r unsigned
#define TYPE_l u64
#define TYPE_f float
#define TYPE_d double
#define PTX(kind, text, ...)                         \
    [&] {                                            \
        TYPE_##kind result;                          \
        asm(text : "=" #kind(result) : __VA_ARGS__); \
        return result;                               \
    }()
#define ONE(kind, op, from, x) PTX(kind, op " %0, %1;", #from(x))
#define TWO(kind, op, from, x, y) PTX(kind, op " %0, %1, %2;", #from(TYPE_##from(x)), #from(TYPE_##from(y)))
#define THREE(kind, op, x, y, z) \
    PTX(kind, op " %0, %1, %2, %3;", #kind(TYPE_##kind(x)), #kind(TYPE_##kind(y)), #kind(TYPE_##kind(z)))
#define R2(op) TWO(r, op, r, a, b)
#define L2(op) TWO(l, op, l, p, q)
#define H2(op) TWO(h, op, h, r, s)
#define F2(op) TWO(f, op, f, x, y)
#define PAIRS(op) TWO(r, op, r, u, v)
#define R3(op) THREE(r, op, a, b, c)
#define TEST(op, from, x, y) \
    PTX(r, "{ .reg .pred p; setp." op " p, %1, %2; selp.u32 %0, 1, 0, p; }", #from(x), #from(y))
// clang-format off
#define ROWS(X) \
    X(R2("add.s32")) X(R2("add.sat.s32")) X(R2("sub.u32")) X(R2("sub.sat.s32")) X(L2("add.u64")) X(H2("sub.s16")) \
    X(R2("mul.lo.s32")) X(R2("mul.hi.s32")) X(R2("mul.hi.u32")) X(L2("mul.hi.u64")) X(L2("mul.hi.s64")) \
    X(TWO(l, "mul.wide.s32", r, a, b)) X(TWO(l, "mul.wide.u32", r, a, b)) X(TWO(r, "mul.wide.s16", h, r, s)) \
    X(R3("mad.lo.s32")) X(R3("mad.hi.u32")) X(PTX(l, "mad.wide.s32 %0, %1, %2, %3;", "r"(a), "r"(b), "l"(p))) \
    X(R2("mul24.lo.s32")) X(R2("mul24.hi.u32")) X(R3("mad24.lo.u32")) X(R3("sad.s32")) X(R3("sad.u32")) \
    X(TWO(r, "div.s32", r, a, b | 2)) X(TWO(r, "rem.u32", r, a, b | 2)) X(TWO(l, "rem.s64", l, p, q | 2)) \
    X(R2("min.s32")) X(R2("max.u32")) X(L2("max.s64")) X(ONE(r, "abs.s32", r, a)) X(ONE(l, "neg.s64", l, p)) \
    X(R2("and.b32")) X(L2("or.b64")) X(H2("xor.b16")) X(ONE(r, "not.b32", r, a)) X(ONE(r, "cnot.b32", r, a)) \
    X(R2("shl.b32")) X(R2("shr.u32")) X(R2("shr.s32")) X(PTX(l, "shr.s64 %0, %1, %2;", "l"(p), "r"(b % 70))) \
    X(R3("shf.l.wrap.b32")) X(R3("shf.r.clamp.b32")) X(R3("shf.l.clamp.b32")) X(R3("shf.r.wrap.b32")) \
    X(ONE(r, "popc.b32", r, a)) X(ONE(r, "popc.b64", l, p)) X(ONE(r, "clz.b32", r, a)) X(ONE(r, "clz.b64", l, q)) \
    X(ONE(r, "brev.b32", r, a)) X(ONE(l, "brev.b64", l, p)) X(ONE(r, "bfind.u32", r, a)) X(ONE(r, "bfind.s32", r, a)) \
    X(ONE(r, "bfind.shiftamt.u64", l, p)) X(THREE(r, "bfe.u32", a, few, some)) X(THREE(r, "bfe.s32", a, few, some)) \
    X(PTX(l, "bfe.u64 %0, %1, %2, %3;", "l"(q), "r"(few), "r"(some))) \
    X(PTX(r, "bfi.b32 %0, %1, %2, %3, %4;", "r"(a), "r"(u), "r"(few), "r"(some))) X(R3("prmt.b32")) \
    X(TWO(r, "bmsk.clamp.b32", r, few, some)) X(TWO(r, "bmsk.wrap.b32", r, few, some)) \
    X(PTX(r, "lop3.b32 %0, %1, %2, %3, %4;", "r"(a), "r"(b), "r"(c), "n"((0xf0 & 0xcc) | 0xaa))) \
    X(PTX(r, "lop3.b32 %0, %1, %2, 0x64006400, 0x1b;", "r"(a), "r"(b))) \
    X(R3("dp4a.s32.s32")) X(R3("dp4a.u32.s32")) X(R3("dp2a.lo.s32.u32")) X(R3("dp2a.hi.u32.u32")) \
    X(R3("vabsdiff4.u32.u32.u32.add")) X(R3("vabsdiff4.u32.u32.u32")) X(R3("vshr.u32.u32.u32.clamp.add")) \
    X(R3("vshl.u32.u32.u32.clamp.add")) \
    X(PTX(l, "{ .reg .u32 lo, hi; add.cc.u32 lo, %1, %2; addc.u32 hi, %3, 0; mov.b64 %0, {lo, hi}; }", "r"(a), \
        "r"(b), "r"(c))) \
    X(PTX(l, "{ .reg .u32 t<3>; sub.cc.u32 t0, %1, %2; subc.cc.u32 t1, %3, %1; subc.u32 t2, t0, 0; mov.b64 %0, {t1, t2}; }", "r"(a), "r"(b), "r"(c))) \
    X(PTX(l, "{ .reg .u64 t; mad.lo.cc.u64 t, %1, %2, %1; madc.hi.u64 %0, %1, %2, t; }", "l"(p), "l"(q))) \
    X(PTX(r, "{ .reg .b16 lo, hi; mov.b32 {lo, hi}, %1; mov.b32 %0, {hi, lo}; }", "r"(a))) \
    X(PTX(r, "mov.b64 {_, %0}, %1;", "d"(e))) X(PTX(f, "add.f32 %0, %1, 0f3F800000;", "f"(y))) \
    X(PTX(d, "mul.f64 %0, %1, -1.5;", "d"(double(i)))) X(PTX(r, "add.s32 %0, %1, -010;", "r"(a))) \
    X(F2("add.f32")) X(F2("add.rz.f32")) X(F2("sub.rm.ftz.f32")) X(F2("mul.rp.f32")) X(F2("mul.sat.f32")) \
    X(F2("div.rn.f32")) \
    X(THREE(f, "fma.rn.f32", x, y, z)) X(THREE(f, "fma.rz.ftz.f32", x, y, z)) X(THREE(f, "mad.rn.f32", x, y, z)) \
    X(F2("min.f32")) X(F2("max.f32")) X(F2("max.NaN.f32")) X(F2("copysign.f32")) X(ONE(f, "sqrt.rn.f32", f, x)) \
    X(ONE(f, "rcp.rz.f32", f, x)) \
    X(ONE(f, "abs.f32", f, float(i))) X(ONE(f, "neg.f32", f, float(i))) X(TWO(d, "add.rp.f64", d, m, 1.0 / 3)) \
    X(THREE(d, "fma.rn.f64", m, 0.1, n)) \
    X(H2("add.f16")) X(H2("mul.rn.bf16")) X(H2("max.f16")) X(PAIRS("add.f16x2")) X(PAIRS("sub.rn.bf16x2")) \
    X(PAIRS("mul.f16x2")) \
    X(THREE(r, "fma.rn.f16x2", u, v, w)) X(THREE(r, "fma.rn.relu.bf16x2", u, v, w)) \
    X(THREE(h, "fma.rn.sat.f16", r, s, t)) \
    X(TEST("eq.b32", r, a, b)) X(TEST("lt.s32", r, a, b)) X(TEST("lo.u32", r, a, b)) X(TEST("ge.u64", l, p, q)) \
    X(TEST("gt.s16", h, r, s)) \
    X(TEST("ne.f32", f, x, y)) X(TEST("neu.f32", f, x, y)) X(TEST("leu.f64", d, d, e)) X(TEST("nan.f32", f, x, y)) \
    X(TEST("num.f32", f, x, y)) \
    X(TEST("lt.f16", h, r, s)) X(R2("set.lt.u32.s32")) X(TWO(f, "set.ge.f32.f32", f, x, y)) X(R3("slct.u32.s32")) \
    X(PTX(r, "{ .reg .pred p, q; setp.lt.u32 p|q, %1, %2; setp.ne.or.u32 p, %3, 7, !q; not.pred q, p; mov.u32 %0, 1; @q mov.u32 %0, 2; @!q add.u32 %0, %0, 4; }", "r"(a), "r"(b), "r"(c))) \
    X(PTX(r, "{ .reg .pred p; .reg .u32 k, n; mov.u32 k, %1; mov.u32 n, 0; again: add.u32 n, n, 1; shr.u32 k, k, 1; setp.ne.u32 p, k, 0; @p bra again; mov.u32 %0, n; }", "r"(a))) \
    X(ONE(l, "cvt.s64.s32", r, a)) X(ONE(l, "cvt.u64.u32", r, a)) X(ONE(r, "cvt.u32.u64", l, p)) \
    X(ONE(r, "cvt.s32.s8", r, a)) \
    X(ONE(r, "cvt.sat.u8.s32", r, a)) X(ONE(r, "cvt.sat.s8.s32", r, a)) X(ONE(h, "cvt.sat.s16.u32", r, a)) \
    X(ONE(r, "cvt.rni.s32.f32", f, x)) X(ONE(r, "cvt.rzi.u32.f32", f, x)) X(ONE(l, "cvt.rmi.s64.f64", d, d)) \
    X(ONE(r, "cvt.rni.sat.s8.f32", f, y)) \
    X(ONE(r, "cvt.rpi.s32.f16", h, r)) X(ONE(f, "cvt.rn.f32.s32", r, a)) X(ONE(f, "cvt.rz.f32.u64", l, p)) \
    X(ONE(d, "cvt.rp.f64.s64", l, p)) \
    X(ONE(h, "cvt.rn.f16.s32", r, a)) X(ONE(f, "cvt.rni.f32.f32", f, x)) X(ONE(f, "cvt.sat.f32.f32", f, x)) \
    X(ONE(f, "cvt.rm.f32.f64", d, m * 0.1)) \
    X(ONE(d, "cvt.f64.f32", f, float(i))) X(ONE(f, "cvt.f32.f16", h, r)) X(ONE(f, "cvt.f32.bf16", h, r)) \
    X(ONE(h, "cvt.rn.f16.f32", f, x)) X(ONE(h, "cvt.rz.bf16.f32", f, x)) X(ONE(h, "cvt.rn.relu.f16.f32", f, x)) \
    X(ONE(h, "cvt.rn.satfinite.f16.f32", f, x)) \
    X(TWO(r, "cvt.rn.f16x2.f32", f, x, y)) X(TWO(r, "cvt.rn.bf16x2.f32", f, x, y)) \
    X(ONE(r, "cvt.rna.tf32.f32", f, x)) X(ONE(r, "cvt.rn.tf32.f32", f, x)) \
    X(TWO(h, "cvt.rn.satfinite.e4m3x2.f32", f, y, z)) X(ONE(h, "cvt.rn.satfinite.e5m2x2.f16x2", r, u)) \
    X(ONE(r, "cvt.rn.f16x2.e4m3x2", h, r)) \
    X(PTX(r, "cvt.pack.sat.s8.s32.b32 %0, %1, %2, %3;", "r"(i >> 23), "r"(b), "r"(c))) \
    X(int(64 * ONE(f, "ex2.approx.ftz.f32", f, few / 16.f) + .3f)) \
    X(int(64 * ONE(f, "lg2.approx.f32", f, few + 1.f) + .3f)) \
    X(int(64 * ONE(f, "tanh.approx.f32", f, few / 16.f) + .3f)) \
    X(int(64 * ONE(f, "rsqrt.approx.f32", f, few + 1.f) + .3f)) \
    X(int(64 * ONE(f, "sin.approx.f32", f, few / 16.f) + .3f)) \
    X(int(64 * ONE(f, "cos.approx.f32", f, few / 16.f) + .3f)) \
    X(int(64 * ONE(f, "rcp.approx.f32", f, few + 1.f) + .3f)) \
    X(int(64 * TWO(f, "div.full.f32", f, some, few + 1.f) + .31f))
// clang-format on
#include "../survey.h"
