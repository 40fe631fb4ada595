// A hard-edged light inside a convex mesh, seen from outside it. The first pass marks surfaces
// before the far side; the second lights those behind the near side and clears the marks.
Shader "Serigraph/Light volume" {
    Properties {
        _Color ("Light colour", Color) = (1, 0.7, 0.3, 1)
    }
    SubShader {
        Tags { "Queue" = "Transparent" }

        CGINCLUDE
        #include "UnityCG.cginc"
        struct Varyings { float4 position : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; };
        Varyings vert(appdata_base v) {
            Varyings o = { UnityObjectToClipPos(v.vertex), v.texcoord.xy, UnityObjectToWorldNormal(v.normal) };
            return o;
        }
        ENDCG

        Pass {
            Name "Mark"
            Cull Front
            ZTest Greater
            ZWrite Off
            ColorMask 0
            Stencil { Ref 1 Pass Replace }
        }

        Pass {
            Name "Light"
            ZWrite Off
            Blend OneMinusDstColor One
            Stencil { Ref 1 Comp Equal Pass Zero ZFail Zero }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            fixed4 _Color;
            fixed4 frag(Varyings i) : SV_Target { return _Color; }
            ENDCG
        }
    }
}
