// Every builder that the code generator can call. `everything.rs` is its output.
Shader "Tests/Everything */ \" {
    Properties { _Color ("Colour", Color) = (1, 0.5, 0, 0.25) }
    SubShader {
        Tags { "Queue" = "Transparent-1" }
        Pass {}
        Pass {
            Name "All"
            Cull Off ZTest Greater ZWrite Off ZClip False Offset -0.5, 2 AlphaToMask On
            AlphaTest Greater 0.5
            Blend SrcAlpha One, Zero DstAlpha BlendOp RevSub, Max ColorMask RBA
            Stencil { Ref 1 ReadMask 2 WriteMask 3 Comp Less Pass Zero Fail Invert ZFail IncrSat }
        }
        Pass {
            ColorMask RGB
            Stencil { CompFront Equal PassBack Replace FailFront DecrSat ZFailFront DecrWrap ZFailBack IncrWrap }
        }
        Pass { Tags { "LightMode" = "ShadowCaster" } ColorMask 0 }
    }
}
