// Calls one of the helpers by its code. Arguments and results travel as bits,
// in up to four lanes.

import package::lib::vision;

struct Params {
  rows: u32,
  borderValue: u32,
  integers: u32, // clamp's arguments are i32
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var in_image: texture_2d<u32>;

fn word(value: u32) -> vec4u { return vec4u(value, 0u, 0u, 0u); }
fn pair(value: vec2u) -> vec4u { return vec4u(value, 0u, 0u); }
fn real(value: f32) -> vec4u { return word(bitcast<u32>(value)); }

fn callHelper(helper: u32, a: vec4u, b: vec4u, c: u32) -> vec4u {
  let fa = bitcast<vec4f>(a);
  let fb = bitcast<vec4f>(b);
  let fc = bitcast<f32>(c);
  let ia = bitcast<vec4i>(a);
  let border = params.borderValue;
  switch helper {
    case 0 { return word(vision::hip_pack(fa)); }
    case 1 { return real(vision::hip_unpack0(a.x)); }
    case 2 { return real(vision::hip_unpack1(a.x)); }
    case 3 { return real(vision::hip_unpack2(a.x)); }
    case 4 { return real(vision::hip_unpack3(a.x)); }
    case 5 { return bitcast<vec4u>(vision::hip_unpack(a.x)); }
    case 6 { return real(vision::hip_dot2(fa.xy, fb.xy)); }
    case 7 { return real(vision::hip_dot3(fa.xyz, fb.xyz)); }
    case 8 { return real(vision::hip_dot4(fa, fb)); }
    case 9 { return real(vision::hip_min3(fa.x, fb.x, fc)); }
    case 10 { return real(vision::hip_max3(fa.x, fb.x, fc)); }
    case 11 { return real(vision::hip_median3(fa.x, fb.x, fc)); }
    case 12 {
      if params.integers != 0u {
        return word(u32(vision::hip_clamp_i32(ia.x, i32(b.x), i32(c))));
      }
      return real(vision::hip_clamp(fa.x, fb.x, fc));
    }
    case 13 { return word(vision::hip_lerp(a.x, b.x, c)); }
    case 14 { return word(vision::hip_sad(a.x, b.x, c)); }
    case 15 { return word(vision::hip_bytealign(a.x, b.x, c)); }
    case 16 { return word(vision::hip_bfe(a.x, b.x, c)); }
    case 17 { return word(vision::hip_mul24(a.x, b.x)); }
    case 18 { return word(vision::hip_mad24(a.x, b.x, c)); }
    case 19 { return bitcast<vec4u>(vision::hip_fabs4(fa)); }
    case 20 { return bitcast<vec4u>(vision::hip_floorf4(fa)); }
    case 21 { return pair(bitcast<vec2u>(vision::hip_fract(fa.x))); }
    case 22 { return word(u32(vision::hip_convert_short_rte(fa.x))); }
    case 23 { return word(u32(vision::hip_convert_short_sat_rte(fa.x))); }
    case 24 { return pair(vision::hip_convert_U8_U1(a.x)); }
    case 25 { return word(vision::hip_convert_U1_U8(a.xy)); }
    case 26 { return pair(vision::hip_convert_U8_S16(ia)); }
    case 27 { return word(vision::hip_canny_mag_phase_L1(fa.x, fb.x)); }
    case 28 { return word(vision::hip_canny_mag_phase_L2(fa.x, fb.x)); }
    case 29 { return word(vision::hip_canny_mag_phase_L1_7x7(fa.x, fb.x)); }
    case 30 { return word(vision::hip_canny_mag_phase_L2_7x7(fa.x, fb.x)); }
    case 31 {
      return pair(vision::hip_clamp_pixel_coordinates_to_border(fa.x, b.x, c));
    }
    case 32 {
      return word(
        vision::hip_sample_with_constant_border(in_image, ia.xy, border),
      );
    }
    case 33 {
      return real(vision::hip_bilinear_sample(in_image, ia.xy, fb.xy));
    }
    case 34 {
      return real(
        vision::hip_bilinear_sample_with_constant_border(
          in_image, ia.xy, fb.xy, border,
        ),
      );
    }
    case 35 { return real(vision::hip_bilinear_sample_FXY(in_image, fa.xy)); }
    case 36 {
      return real(
        vision::hip_bilinear_sample_FXY_constant(in_image, fa.xy, border),
      );
    }
    default {
      return real(
        vision::hip_bilinear_sample_FXY_constant_for_remap(
          in_image, fa.xy, border,
        ),
      );
    }
  }
}
