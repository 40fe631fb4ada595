// Counts the hidden faces of a shadow volume, which the mesh must already be, in the low six bits
// of the stencil. What is left above 0 is in shadow.
Shader "Serigraph/Shadow volume" {
    SubShader {
        Tags { "Queue" = "AlphaTest+40" }
        Pass {
            Name "Count"
            Cull Off
            ZWrite Off
            ZClip False
            Offset 1, 4
            ColorMask 0
            Stencil { WriteMask 63 ZFailFront DecrWrap ZFailBack IncrWrap }
        }
    }
}
