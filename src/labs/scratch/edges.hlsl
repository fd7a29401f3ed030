// Sobel edges, as Direct3D 12 or Unity would run them. Nothing here is special to Texelscope but the
// comments after the constants, which give their controls a range. The tab "edges.hlsl.wgsl" has the translation.

Texture2D<float4> Source : register(t0);
RWTexture2D<float4> Edges : register(u0);

cbuffer Constants : register(b0)
{
    float Gain;      /*! 0..8 = 2 "Scales the gradient before it is shown." */
    float Threshold; /*! 0..1 = 0.1 "Weaker edges are dropped." */
    float Backdrop;  /*! 0..1 = 0.15 "How much of the picture shows behind the edges." */
};

// A load outside a texture gives 0, which would make an edge of the border.
float LumaAt(int2 texel, int2 size)
{
    return dot(Source[clamp(texel, 0, size - 1)].rgb, float3(0.2126, 0.7152, 0.0722));
}

[numthreads(8, 8, 1)]
void CSMain(uint3 id : SV_DispatchThreadID)
{
    uint2 size;
    Source.GetDimensions(size.x, size.y);
    if (any(id.xy >= size)) return;

    float2 gradient = 0;
    for (int y = -1; y <= 1; y++)
    {
        for (int x = -1; x <= 1; x++)
        {
            float2 weight = float2(x * (2 - abs(y)), y * (2 - abs(x))) / 4;
            gradient += weight * LumaAt(int2(id.xy) + int2(x, y), int2(size));
        }
    }

    // The hue says which way the picture gets brighter.
    float strength = saturate(Gain * length(gradient));
    float angle = strength > 0 ? atan2(gradient.y, gradient.x) : 0;
    float3 hue = 0.5 + 0.5 * cos(angle + float3(0, 2.094, 4.189));
    float3 colour = lerp(Backdrop * Source[id.xy].rgb, hue, strength > Threshold ? strength : 0);
    Edges[id.xy] = float4(colour, 1);
}
