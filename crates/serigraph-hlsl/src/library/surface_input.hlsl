// Stands for the Universal pipeline's SurfaceInput.hlsl.
#pragma once
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;

float4 SampleAlbedoAlpha(float2 uv, Texture2D image, SamplerState state) { return image.Sample(state, uv); }

float Alpha(float alpha, float4 color, float cutoff) {
#ifdef _ALPHATEST_ON
    clip(alpha * color.a - cutoff);
#endif
    return alpha * color.a;
}

float3 SampleNormal(float2 uv, Texture2D image, SamplerState state, float scale = 1) {
#ifdef _NORMALMAP
    return UnpackNormalScale(image.Sample(state, uv), scale);
#else
    return float3(0, 0, 1);
#endif
}

float3 SampleEmission(float2 uv, float3 color, Texture2D image, SamplerState state) {
#ifdef _EMISSION
    return image.Sample(state, uv).rgb * color;
#else
    return 0;
#endif
}
