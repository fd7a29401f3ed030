#version 450

// Ordered dithering, as Vulkan would run it. Each channel is cut to a few levels, and a Bayer pattern decides
// which texels round up, so that an area keeps its mean.

layout(local_size_x = 8, local_size_y = 8) in;

layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) uniform writeonly image2D dithered;

layout(push_constant) uniform Settings {
    int levels;     /*! 2..16 = 5 "Of each channel." */
    float strength; /*! 0..1 = 1 "At 0, every texel takes its nearest level." */
} settings;

// The 8 x 8 Bayer matrix: the bits of x ^ y and of y, interleaved and reversed. It runs from 0 to 1.
float bayer(uvec2 texel) {
    uint rank = 0;
    for (int bit = 0; bit < 3; bit++) {
        uvec2 bits = (texel >> bit) & 1u;
        rank = 4 * rank + 2 * (bits.x ^ bits.y) + bits.y;
    }
    return (float(rank) + 0.5) / 64.0;
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, imageSize(dithered)))) return;
    vec3 colour = texelFetch(source, texel, 0).rgb;
    float steps = float(settings.levels - 1);
    float threshold = mix(0.5, bayer(uvec2(texel)), settings.strength);
    imageStore(dithered, texel, vec4(floor(colour * steps + threshold) / steps, 1.0));
}
