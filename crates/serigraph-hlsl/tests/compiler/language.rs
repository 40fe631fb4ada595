//! HLSL's expressions, statements and functions.

use std::f64::consts::PI;

use crate::*;

#[test]
fn intrinsics_agree_with_floating_point() {
    let x = 0.3f64;
    for (call, expected) in [
        ("sin(x * 20) + cos(x)", (x * 20.0).sin() + x.cos()),
        (
            "tan(x) + asin(x) + acos(-x) + atan(x * 9)",
            x.tan() + x.asin() + (-x).acos() + (x * 9.0).atan(),
        ),
        ("atan2(-x, -x)", -0.75 * PI),
        (
            "sinh(x) + cosh(x) + tanh(x * 3)",
            x.sinh() + x.cosh() + (x * 3.0).tanh(),
        ),
        (
            "exp(x) + log(x) + log10(x) + exp2(x) + log2(x)",
            x.exp() + x.ln() + x.log10() + x.exp2() + x.log2(),
        ),
        (
            "sqrt(x) + rsqrt(x) + rcp(x) + pow(x, 1.7)",
            x.sqrt() + 1.0 / x.sqrt() + 1.0 / x + x.powf(1.7),
        ),
        ("pow(-x, 2) + pow(-x, 2.5) + pow(x - x, 0)", x * x + 1.0),
        ("fmod(-x * 5, 1) + (x * 5) % -1 * 3", 1.0),
        (
            "floor(-x) + ceil(x) * 10 + trunc(-x * 5) * 100 + frac(-x)",
            -90.3,
        ),
        (
            "round(one * 2.5) + round(one * 3.5) * 10 + round(-x * 2) * 100",
            -58.0,
        ),
        (
            "sign(-x) + step(one, 1) * 10 + saturate(x * 9) * 100",
            109.0,
        ),
        (
            "smoothstep(0, 0.6, x) + smoothstep(1, 0, 2 * one) + lerp(2, 4, x * 5)",
            5.5,
        ),
        (
            "length(float3(3, 4, 12) * one) + distance(float2(one, 0), 1)",
            14.0,
        ),
        ("normalize(float2(3, 4) * one * 1e-6).y", 0.8),
        (
            "cross(float3(one, 0, 0), float3(0, 2, 0)).z + reflect(float2(1, -one), float2(0, 1)).y",
            3.0,
        ),
        ("refract(float2(0.6, -0.8), float2(0, one), 0.5).x", 0.3),
        (
            "determinant(float4x4(0, one, 0, 0, 2, 0, 0, 0, 0, 0, 3, 0, 0, 0, 0, 4))",
            -24.0,
        ),
        ("any(float2(0, x)) + all(float2(0, x)) * 10", 1.0),
    ] {
        assert_gives(
            "",
            &format!("float x = 0.3 * one; return {call};"),
            expected,
        );
    }
}

#[test]
fn integers_truncate_and_wrap() {
    for (expression, expected) in [
        (
            "(int)(-2.7 * one) + 7 * n / 2 * 10 + -7 * n % 4 * 100",
            -272.0,
        ),
        ("(n << 4 | 3) ^ 1 & ~0", 18.0),
        ("(0xffffffffu * (uint)n + 3u) + (-8 * n >> 1) * 1.0", -2.0),
        (
            "((uint)n * 747796405u * 2891336453u >> 24) / 2.0",
            f64::from(747796405u32.wrapping_mul(2891336453) >> 24) / 2.0,
        ),
        ("(uint)-n / 4294967296.0", 1.0),
        (
            "floor(6 * n / 3.0) + 010 + 1e1 + .5f + 1.h + 1.0.xx.y",
            22.5,
        ),
    ] {
        assert_gives("", &format!("int n = one; return {expression};"), expected);
    }
}

#[test]
fn vectors_and_matrices_are_cut_spread_and_swizzled() {
    for (body, expected) in [
        (
            "float4 v = one; v.zx = float3(5, 7, 9); v.yw *= 2; return dot(v, float4(1, 10, 100, 1000));",
            2527.0,
        ),
        (
            "float2x3 m = { 1, 2, 3, 4, 5, 6 * one }; return mul(m, float3(1, 0, 1)).y + mul(float2(1, 1), m).z * 100;",
            910.0,
        ),
        (
            "float2x2 m = float2x2(1, 2, 3, 4 * one); return (m * m)[1][1] + mul(m, m)._m10_m00.x * 100 + transpose(m)._12 * 10000;",
            31516.0,
        ),
        (
            "float3x3 m = 0; m[one] = float3(1, 2, 3); m._m00 = 7; return ((float2x2)m)[1].y + m[0][0];",
            9.0,
        ),
        (
            "float3 v = float3(1, 2, 3) > 2 * one ? 10 : float3(1, 2, 3); return v.x + v.y + v.z;",
            13.0,
        ),
        (
            "vector<float, 2> v = { one, 2 }; matrix<float, 2, 2> m = 1; return mul(m, v).x;",
            3.0,
        ),
    ] {
        assert_gives("", body, expected);
    }
}

#[test]
fn structs_and_arrays_take_any_index() {
    let globals = "typedef float2 Pair; static const int N = 3; struct Inner { Pair p[N]; }; struct Outer { int tag; Inner inner; };
        static const float TABLE[] = { 5, 6, 7, 8 };";
    let body = "Outer o = (Outer)2; o.inner.p[one].y = 9; o.inner.p[one + 1] += TABLE[one * 3];
        Outer other = one > 0 ? o : (Outer)0;
        return other.inner.p[1].y + other.inner.p[2].x * 10 + other.inner.p[0].y * 1000 + TABLE[one * 99] * 10000;";
    assert_gives(globals, body, 82109.0);
}

#[test]
fn control_flow_takes_the_right_path() {
    for (body, expected) in [
        (
            "if (one > 2) return 1; else if (one > 0) { if (one == 1) return 2; } return 3;",
            2.0,
        ),
        (
            "float s = 0; for (int i = 0; i < 9; i++) { if (i == one) continue; if (i > one * 4) break; s += i; } return s + i * 100;",
            509.0,
        ),
        (
            "float s = 0; for (int i = 0; i < one * 3; ++i) for (int j = 0; j < 9; j++) { if (j > i) break; if (s > 4 * one) return -s; s++; } return s;",
            -5.0,
        ),
        ("float x = one * 7.5; while (x > 1) x -= 1; return x;", 0.5),
        ("int n = 0; do n++; while (n < -one); return n;", 1.0),
        (
            "int n = 0; for (float x = 0; x < 1; x += 0.1) n++; return n;",
            10.0,
        ),
        (
            "float s = 0; switch ((int)one) { case 0: s += 1; case 1: s += 10; case 2: s += 100; break; default: s += 1000; } return s;",
            110.0,
        ),
        (
            "switch ((int)one + 5) { case 0: return 1; default: return 2; case 3: return 3; }",
            2.0,
        ),
        (
            "float x = 1; { float x = 5; x += one; } [unroll(2)] for (;;) { x++; break; } return x;",
            2.0,
        ),
    ] {
        assert_gives("", body, expected);
    }
}

#[test]
fn calls_choose_overloads_and_copy_results_out() {
    let globals = "static float total = 0;
        float pick(float x) { return 1; } float pick(float3 x) { return 3; } float pick(int x) { return 5; }
        float lerp(float2 only) { return 7; }
        float step(float a, float b) { return 9; }
        void split(float x, out float low, inout float2 high, float by = 2) { total += x; low = x / by; if (x > 0) return; high = 99; }";
    for (body, expected) in [
        (
            "return pick(one) + pick(one.xxx) * 10 + pick((int)one) * 100 + pick(one.xxxx) * 1000;",
            3531.0,
        ),
        (
            "return lerp(one.xx) + lerp(0, 20, one) + step(one, one) * 100;",
            927.0,
        ),
        (
            "total = 0; float3 v = 4; if (one > 0) split(one, v.x, v.zy); return v.x + v.y * 10 + total * 100;",
            140.5,
        ),
        (
            "float s, c; sincos(one, s, c); float whole; return s * s + c * c + modf(one * 2.25, whole) + whole * 10;",
            21.25,
        ),
    ] {
        assert_gives(globals, body, expected);
    }
}

#[test]
fn a_discard_counts_only_where_it_is_reached() {
    let code = "void cut(float x) { if (x > 6) return; clip(x - 2); if (x > 5) discard; }
        float4 frag(v2f_img i) : SV_Target { if (i.pos.x > 1) cut(i.pos.x); return 1; }";
    assert_eq!(
        draw(&compile(code).unwrap()).map(|[red, ..]| red / 255),
        [1, 0, 1, 1, 1, 0, 1, 1]
    );
}

#[test]
fn derivatives_are_differences_within_a_quad() {
    let code = "float4 frag(v2f_img i) : SV_Target {
        return float4(ddx(i.uv.x * i.uv.x), ddy(i.uv.y * 2 + i.uv.x), fwidth(step(3, i.pos.x)), 1); }";
    for (x, pixel) in draw(&compile(code).unwrap()).into_iter().enumerate() {
        let square = |column: usize| ((column as f64 + 0.5) / 8.0).powi(2);
        let across = 255.0 * (square(x | 1) - square(x & !1));
        assert!((f64::from(pixel[0]) - across).abs() < 0.6, "{x} {pixel:?}");
        assert_eq!(pixel[1..], [64, if x / 2 == 1 { 255 } else { 0 }]);
    }
}

#[test]
fn an_edge_of_no_width_keeps_its_sides() {
    let code = "float4 frag(v2f_img i) : SV_Target {
        float d = clamp(i.pos.x - 4, -1, 1), w = fwidth(d);
        return smoothstep(w, -w, d);
    }";
    let row = draw(&compile(code).unwrap());
    assert_eq!([row[0], row[7]], [[255; 3], [0; 3]]);
}
