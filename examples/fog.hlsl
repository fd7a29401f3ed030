// Fog over a frame, from its depth buffer, which has reversed Z.

Texture2D<float4> Colour : register(t0);
Texture2D<float> Depth : register(t1);
RWTexture2D<float4> Result : register(u0);

cbuffer Constants : register(b0)
{
    float3 FogColour; /*! = 0.8, 0.85, 0.9 */
    float Density;    /*! 0..0.2 = 0.04 */
    float NearPlane;  /*! 0.01..1 = 0.1 */
};

[numthreads(8, 8, 1)]
void CSMain(uint3 id : SV_DispatchThreadID)
{
    uint2 size;
    Result.GetDimensions(size.x, size.y);
    if (any(id.xy >= size)) return;

    float metres = NearPlane / max(Depth[id.xy], 1e-6);
    float clear = exp(-Density * metres);
    Result[id.xy] = float4(lerp(FogColour, Colour[id.xy].rgb, clear), 1);
}
