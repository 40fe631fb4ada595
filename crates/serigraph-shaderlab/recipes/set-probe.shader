// Shows a combination of the sets with bits 1 and 2. Intersection: 3, 3, Equal. Union: 0, 3,
// NotEqual. The first without the second: 1, 3, Equal. Outside the first: 0, 1, Equal.
Shader "Serigraph/Set probe" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Ref ("Ref", Int) = 3
        _ReadMask ("ReadMask", Int) = 3
        [Enum(UnityEngine.Rendering.CompareFunction)] _Comp ("Comp", Float) = 3
    }
    SubShader {
        Tags { "Queue" = "Geometry+1" }

        CGINCLUDE
        #include "UnityCG.cginc"
        struct Varyings { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; };
        Varyings vert(appdata_base v) {
            Varyings o = { UnityObjectToClipPos(v.vertex), v.texcoord.xy, UnityObjectToWorldNormal(v.normal) };
            return o;
        }
        ENDCG

        Pass {
            Name "Surface"
            Tags { "LightMode" = "ForwardBase" }
            ZTest Always
            Stencil { Ref [_Ref] ReadMask [_ReadMask] Comp [_Comp] }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            sampler2D _MainTex; fixed4 _Color, _LightColor0;
            fixed4 frag(Varyings i) : SV_Target {
                fixed4 c = tex2D(_MainTex, i.uv) * _Color;
                c.rgb *= _LightColor0.rgb * saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                return c;
            }
            ENDCG
        }
    }
}
