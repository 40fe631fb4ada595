// A convex light volume that also works with the camera inside it. The first pass marks surfaces
// before the near side; the second lights the others before the far side.
Shader "Serigraph/Light volume anywhere" {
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
            ZTest Greater
            ZWrite Off
            ColorMask 0
            Stencil { Ref 1 Pass Replace }
        }

        Pass {
            Name "Light"
            Cull Front
            ZTest Greater
            ZWrite Off
            Blend OneMinusDstColor One
            Stencil { Ref 0 Comp Equal Fail Zero }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            fixed4 _Color;
            fixed4 frag(Varyings i) : SV_Target { return _Color; }
            ENDCG
        }
    }
}
