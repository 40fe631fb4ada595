// Stands for the Universal pipeline's DeclareOpaqueTexture.hlsl.
#pragma once
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

Texture2D _CameraOpaqueTexture;
SamplerState sampler_CameraOpaqueTexture;

float3 SampleSceneColor(float2 uv) { return sg_Sample(_CameraOpaqueTexture, uv).rgb; }
