// An object appears in ragged patches with a glowing border as the amount rises from 0 to 1.
Shader "Serigraph/Dissolve" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Noise ("Noise", 2D) = "gray" {}
        _Amount ("Amount", Range(0, 1)) = 0.5
        _Width ("Border width", Range(0, 1)) = 0.1
        [HDR] _Glow ("Glow", Color) = (2, 0.8, 0.1, 1)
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
            Blend SrcAlpha OneMinusSrcAlpha

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            sampler2D _MainTex; fixed4 _Color, _LightColor0;
            sampler2D _Noise; float _Amount, _Width; half4 _Glow;
            fixed4 frag(Varyings i) : SV_Target {
                fixed4 c = tex2D(_MainTex, i.uv) * _Color;
                c.rgb *= _LightColor0.rgb * saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz));
                float n = tex2D(_Noise, i.uv).r;
                float shown = step(n, _Amount);
                float border = shown * (1 - step(saturate(n + _Width), _Amount));
                return fixed4(c.rgb + _Glow.rgb * border, shown);
            }
            ENDCG
        }
    }
}
