// Unlit, two-sided sprites whose blend factors the material chooses.
Shader "Serigraph/Particles" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _Intensity ("Intensity", Range(0, 2)) = 1
        [Enum(UnityEngine.Rendering.BlendMode)] _SrcBlend ("Source factor", Float) = 5
        [Enum(UnityEngine.Rendering.BlendMode)] _DstBlend ("Destination factor", Float) = 1
    }
    SubShader {
        Tags { "Queue" = "Transparent" }

        CGINCLUDE
        #include "UnityCG.cginc"
        struct Varyings { float4 position : SV_POSITION; float2 uv : TEXCOORD0; fixed4 color : COLOR; };
        Varyings vert(appdata_full v) {
            Varyings o = { UnityObjectToClipPos(v.vertex), v.texcoord.xy, v.color };
            return o;
        }
        ENDCG

        Pass {
            Name "Sprite"
            Cull Off
            ZWrite Off
            Blend [_SrcBlend] [_DstBlend]

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            sampler2D _MainTex; fixed4 _Color; float _Intensity;
            fixed4 frag(Varyings i) : SV_Target {
                fixed4 c = tex2D(_MainTex, i.uv) * _Color * i.color;
                return fixed4(c.rgb * _Intensity, c.a);
            }
            ENDCG
        }
    }
}
