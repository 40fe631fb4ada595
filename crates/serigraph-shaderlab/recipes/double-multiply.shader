// Darkens below mid grey and brightens above it. The blend ignores alpha, so the program folds it
// in.
Shader "Serigraph/Double multiply" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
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
            Name "Surface"
            ZWrite Off
            Blend DstColor SrcColor

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            sampler2D _MainTex;
            fixed4 frag(Varyings i) : SV_Target {
                fixed4 t = tex2D(_MainTex, i.uv);
                return fixed4(lerp(0.5, t.rgb, t.a), t.a);
            }
            ENDCG
        }
    }
}
