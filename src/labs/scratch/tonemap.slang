// Two tone curves behind one interface, side by side: Reinhard's on the left, an exponential on the right.

interface IToneCurve
{
    float3 apply(float3 light);
}

struct Reinhard : IToneCurve
{
    float3 apply(float3 light) { return light / (1 + light); }
}

struct Exponential : IToneCurve
{
    float3 apply(float3 light) { return 1 - exp(-light); }
}

Texture2D<float4> source;
RWTexture2D<float4> mapped;

uniform float exposure; /*! -4..6 = 2 "In stops." */
uniform float split;    /*! 0..1 = 0.5 "Where the second curve takes over." */

// The curves work on linear light, and the picture is taken to have a gamma of 2.2.
float3 develop<Curve : IToneCurve>(Curve curve, float3 colour)
{
    let light = pow(max(colour, 0), 2.2) * exp2(exposure);
    return pow(curve.apply(light), 1 / 2.2);
}

[shader("compute")]
[numthreads(8, 8, 1)]
void computeMain(uint3 id : SV_DispatchThreadID)
{
    uint width, height;
    source.GetDimensions(width, height);
    if (id.x >= width || id.y >= height) return;
    let colour = source[id.xy].rgb;
    let isLeft = id.x < split * width;
    mapped[id.xy] = float4(isLeft ? develop(Reinhard(), colour) : develop(Exponential(), colour), 1);
}
