// Stands for the Universal pipeline's DeclareDepthTexture.hlsl.
#pragma once
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"

Texture2D _CameraDepthTexture;
SamplerState sampler_CameraDepthTexture;

float SampleSceneDepth(float2 uv) { return sg_Sample(_CameraDepthTexture, uv).r; }
float LoadSceneDepth(uint2 pixel) { return _CameraDepthTexture.Load(pixel).r; }
