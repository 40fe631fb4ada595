// Grass and leaves: what is left is opaque, has hard edges and looks right in any order. The passes
// are fixed-function, because only there is the cutoff render state and not a `clip` in a program.
Shader "Serigraph/Cutout" {
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        AlphaTest GEqual [_Cutoff]

        Pass {
            Name "Surface"
            Lighting On
            Material { Diffuse [_Color] }
            SetTexture [_MainTex] { Combine texture * primary }
        }

        Pass {
            Name "Caster"
            Tags { "LightMode" = "ShadowCaster" }
            ColorMask 0
            SetTexture [_MainTex] { ConstantColor [_Color] Combine texture * constant }
        }
    }
}
