// Stands for the built-in pipeline's lighting files: the outputs and lighting models of surface shaders.
#pragma once
#include "UnityCG.cginc"

float4 _SpecColor;

struct UnityLight { float3 color, dir; float ndotl; };
struct UnityIndirect { float3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };
struct UnityGIInput {
    UnityLight light; float3 worldPos, worldViewDir; float atten; float3 ambient;
    float4 lightmapUV, boxMin[2], boxMax[2], probePosition[2], probeHDR[2];
};
struct Unity_GlossyEnvironmentData { float roughness; float3 reflUVW; };

struct SurfaceOutput { float3 Albedo, Normal, Emission; float Specular, Gloss, Alpha; };
struct SurfaceOutputStandard { float3 Albedo, Normal, Emission; float Metallic, Smoothness, Occlusion, Alpha; };
struct SurfaceOutputStandardSpecular { float3 Albedo, Specular, Normal, Emission; float Smoothness, Occlusion, Alpha; };

#define INTERNAL_DATA float3x3 sg_toTangent;
#define WorldNormalVector(input, normal) mul(normal, input.sg_toTangent)
#define WorldReflectionVector(input, normal) reflect(input.worldRefl, WorldNormalVector(input, normal))
#define UNITY_SPECCUBE_LOD_STEPS 6
#define UNITY_PASS_TEXCUBE(probe) probe
#define UNITY_BRDF_PBS BRDF2_Unity_PBS
#define BRDF1_Unity_PBS BRDF2_Unity_PBS
#define BRDF3_Unity_PBS BRDF2_Unity_PBS
#define UNITY_LIGHT_FUNCTION_APPLY_INDIRECT

float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float LambertTerm(float3 normal, float3 toLight) { return DotClamped(normal, toLight); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }
sg_generic Pow4(sg_generic x) { return pow(x, 4); }
sg_generic Pow5(sg_generic x) { return pow(x, 5); }
float3 FresnelTerm(float3 mirror, float cosine) { return lerp(mirror, 1, pow(1 - cosine, 5)); }
float3 FresnelLerp(float3 facing, float3 grazing, float cosine) { return lerp(facing, grazing, pow(1 - cosine, 5)); }
float3 Unity_SafeNormalize(float3 v) { return normalize(v); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float LerpOneTo(float value, float t) { return lerp(1, value, t); }
float3 LerpWhiteTo(float3 color, float t) { return lerp(1, color, t); }
float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float roughness) { return roughness * roughness; }
float SmoothnessToRoughness(float smoothness) { return pow(1 - smoothness, 2); }
float SpecularStrength(float3 mirror) { return max(mirror.r, max(mirror.g, mirror.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return unity_ColorSpaceDielectricSpec.a * (1 - metallic); }
float3 Unity_GlossyEnvironment(float4 probe, float4 decoding, Unity_GlossyEnvironmentData data) { return probe.rgb; }

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 mirror, out float absorbed) {
    mirror = lerp(unity_ColorSpaceDielectricSpec.rgb, albedo, metallic);
    absorbed = OneMinusReflectivityFromMetallic(metallic);
    return albedo * absorbed;
}

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 mirror, out float absorbed) {
    absorbed = 1 - SpecularStrength(mirror);
    return albedo * absorbed;
}

float4 BRDF2_Unity_PBS(float3 diffuse, float3 mirror, float absorbed, float smoothness, float3 normal, float3 view,
                       UnityLight light, UnityIndirect indirect) {
    return float4(sg_Physical(diffuse, mirror, 1 - absorbed, smoothness, normal, view, light.dir, light.color,
                              indirect.diffuse, indirect.specular), 1);
}

UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal) {
    UnityGI gi = { data.light, data.ambient * occlusion, sg_ambient * occlusion };
    gi.light.color *= data.atten;
    return gi;
}
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float smoothness, float3 normal, bool reflects = true) {
    return UnityGlobalIllumination(data, occlusion, normal);
}
UnityGI UnityGlobalIllumination(UnityGIInput data, float occlusion, float3 normal, Unity_GlossyEnvironmentData glossy) {
    return UnityGlobalIllumination(data, occlusion, normal);
}
UnityGI UnityGI_Base(UnityGIInput data, float occlusion, float3 normal) { return UnityGlobalIllumination(data, occlusion, normal); }
Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 mirror) {
    Unity_GlossyEnvironmentData data = { 1 - smoothness, reflect(-view, normal) };
    return data;
}

float4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return float4(s.Albedo * (gi.light.color * max(dot(s.Normal, gi.light.dir), 0) + gi.indirect.diffuse), s.Alpha);
}

float4 LightingBlinnPhong(SurfaceOutput s, float3 view, UnityGI gi) {
    float highlight = pow(max(dot(s.Normal, normalize(view + gi.light.dir)), 0), s.Specular * 128) * s.Gloss;
    return LightingLambert(s, gi) + float4(gi.light.color * _SpecColor.rgb * highlight, 0);
}

float4 sg_Standard(float3 diffuse, float3 mirror, float absorbed, float smoothness, float alpha, float3 normal, float3 view, UnityGI gi) {
    diffuse = PreMultiplyAlpha(diffuse, alpha, absorbed, alpha);
    return float4(BRDF2_Unity_PBS(diffuse, mirror, absorbed, smoothness, normalize(normal), view, gi.light, gi.indirect).rgb, alpha);
}

float4 LightingStandard(SurfaceOutputStandard s, float3 view, UnityGI gi) {
    float3 mirror;
    float absorbed;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, mirror, absorbed);
    return sg_Standard(diffuse, mirror, absorbed, s.Smoothness, s.Alpha, s.Normal, view, gi);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 view, UnityGI gi) {
    float absorbed;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, absorbed);
    return sg_Standard(diffuse, s.Specular, absorbed, s.Smoothness, s.Alpha, s.Normal, view, gi);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, 1, s.Normal); }
void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) { gi = UnityGI_Base(data, s.Occlusion, s.Normal); }
void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGI_Base(data, s.Occlusion, s.Normal);
}

float4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    UnityGI gi = { light, (UnityIndirect)0 };
    return LightingLambert(s, gi);
}

float4 UnityBlinnPhongLight(SurfaceOutput s, float3 view, UnityLight light) {
    UnityGI gi = { light, (UnityIndirect)0 };
    return LightingBlinnPhong(s, view, gi);
}

float3 PreMultiplyAlpha(float3 diffuse, float alpha, float absorbed, out float newAlpha) {
    newAlpha = alpha;
#ifdef _ALPHAPREMULTIPLY_ON
    diffuse *= alpha;
    newAlpha = lerp(1, alpha, absorbed);
#endif
    return diffuse;
}

// The terms of the usual microfacet model: Trowbridge and Reitz's distribution, the linear fit of
// Smith's joint masking, and Burley's diffuse.
float GGXTerm(float peak, float roughness) {
    return UNITY_INV_PI * pow(roughness / (lerp(1, roughness * roughness, peak * peak) + 1e-7), 2);
}

float SmithJointGGXVisibilityTerm(float lit, float seen, float roughness) {
    return 0.5 / (lerp(2 * lit * seen, lit + seen, roughness) + 1e-5);
}

float DisneyDiffuse(float seen, float lit, float halfway, float roughness) {
    float2 scatter = lerp(1, 0.5 + 2 * halfway * halfway * roughness, pow(1 - float2(seen, lit), 5));
    return scatter.x * scatter.y;
}
