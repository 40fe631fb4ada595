// Adds less light where there is more already, so it nears white without clipping.
Shader "Serigraph/Soft additive" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 0.5)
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
            Tags { "LightMode" = "ForwardBase" }
            ZWrite Off
            Blend OneMinusDstColor One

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
