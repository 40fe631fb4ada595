// A line round the outside of an object: the back of an inflated copy. The line writes no depth, so
// it draws after everything opaque.
Shader "Serigraph/Outline" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _OutlineColor ("Outline colour", Color) = (0, 0, 0, 1)
        _Width ("Outline width", Float) = 0.03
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
            Name "Outline"
            Cull Front
            ZWrite Off

            CGPROGRAM
            #pragma vertex inflate
            #pragma fragment frag
            fixed4 _OutlineColor; float _Width;
            Varyings inflate(appdata_base v) { v.vertex.xyz += v.normal * _Width; return vert(v); }
            fixed4 frag(Varyings i) : SV_Target { return _OutlineColor; }
            ENDCG
        }

        Pass {
            Name "Surface"
            Tags { "LightMode" = "ForwardBase" }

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
