// The green shape of the red, green and blue experiment. Change its depth test, its depth write and
// its queue, and see what it hides and what hides it.
Shader "Serigraph/Depth lab" {
    Properties {
        _Color ("Colour", Color) = (0, 1, 0, 1)
        [Enum(UnityEngine.Rendering.CompareFunction)] _ZTest ("ZTest", Float) = 4
        [Enum(Off, 0, On, 1)] _ZWrite ("ZWrite", Float) = 1
    }
    SubShader {
        Tags { "Queue" = "Geometry" }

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
            ZTest [_ZTest]
            ZWrite [_ZWrite]

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            fixed4 _Color;
            fixed4 frag(Varyings i) : SV_Target { return _Color; }
            ENDCG
        }
    }
}
