// The hidden part of an object shows as a flat tint. The stencil keeps it from tinting itself where
// it hides its own far side. It draws after its occluders.
Shader "Serigraph/Silhouette" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _HiddenColor ("Hidden colour", Color) = (1, 0, 0, 0.5)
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
            Stencil { Ref 2 Pass Replace }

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

        Pass {
            Name "Hidden"
            ZTest Greater
            ZWrite Off
            Blend SrcAlpha OneMinusSrcAlpha
            Stencil { Ref 2 Comp NotEqual }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            fixed4 _HiddenColor;
            fixed4 frag(Varyings i) : SV_Target { return _HiddenColor; }
            ENDCG
        }
    }
}
