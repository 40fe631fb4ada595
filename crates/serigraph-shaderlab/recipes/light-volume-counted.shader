// A light volume of any closed shape. A surface is inside it if more of its back faces than front
// faces lie behind the surface.
Shader "Serigraph/Light volume counted" {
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
            Name "Count"
            Cull Off
            ZWrite Off
            ColorMask 0
            Stencil { ZFailFront DecrWrap ZFailBack IncrWrap }
        }

        Pass {
            Name "Light"
            Cull Front
            ZTest Always
            ZWrite Off
            Blend OneMinusDstColor One
            Stencil { Ref 0 Comp NotEqual Pass Zero }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            fixed4 _Color;
            fixed4 frag(Varyings i) : SV_Target { return _Color; }
            ENDCG
        }
    }
}
