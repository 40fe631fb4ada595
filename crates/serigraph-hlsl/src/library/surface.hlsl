// The forward base pass of a surface shader. `surface.rs` defines the SG_ macros from the program.

SG_DECLARATIONS

struct sg_Varyings {
    float4 sg_clip : SV_POSITION;
    float3 position, normal, tangent, bitangent;
    float4 screen;
    SG_INPUT own;
};

sg_Varyings sg_vertex(SG_APPDATA v, appdata_full mesh) {
    sg_Varyings o;
    SG_MODIFY;
    SG_READ_BACK
    o.sg_clip = UnityObjectToClipPos(mesh.vertex);
    o.position = sg_Point(sg_M, mesh.vertex);
    o.normal = UnityObjectToWorldNormal(mesh.normal);
    o.tangent = UnityObjectToWorldDir(mesh.tangent);
    o.bitangent = cross(o.normal, o.tangent) * mesh.tangent.w * unity_WorldTransformParams.w;
    o.screen = ComputeScreenPos(o.sg_clip);
    SG_SEND
    return o;
}

float4 sg_fragment(sg_Varyings i) : SV_Target {
    float3 view = normalize(_WorldSpaceCameraPos - i.position);
    float3x3 toTangent = float3x3(i.tangent, i.bitangent, i.normal);
    SG_OUTPUT o;
#if SG_BUMPED
    float3 surfaceView = normalize(mul(toTangent, view));
    o.Normal = float3(0, 0, 1);
#else
    float3 surfaceView = view;
    o.Normal = i.normal;
    toTangent = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
#endif
    SG_RECEIVE
    SG_SURFACE(i.own, o);
#ifdef SG_CUTOFF
    clip(o.Alpha - SG_CUTOFF);
#endif
#if SG_BUMPED
    o.Normal = normalize(mul(o.Normal, toTangent));
#endif

    UnityGIInput data;
    data.light.color = sg_lightColor;
    data.light.dir = sg_toLight.xyz;
    data.light.ndotl = DotClamped(o.Normal, sg_toLight.xyz);
    data.worldPos = i.position;
    data.worldViewDir = view;
    data.atten = 1;
    data.ambient = SG_AMBIENT;
    UnityGI gi = UnityGI_Base(data, 1, o.Normal);
    SG_ILLUMINATE;
    float4 color = SG_LIGHT;
#if !SG_LIGHT_ADDS_AMBIENT
    color.rgb += o.Albedo * data.ambient;
#endif
    color.rgb += o.Emission;
    SG_FINISH;
#if !SG_KEEPS_ALPHA
    color.a = 1;
#endif
    return color;
}
