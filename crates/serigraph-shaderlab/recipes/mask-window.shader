// An invisible window. It fails its own stencil test, so it marks its whole outline and leaves
// colour and depth alone. It must draw before its target.
Shader "Serigraph/Mask window" {
    Properties {
        [IntRange] _Ref ("Stencil value", Range(0, 255)) = 1
    }
    SubShader {
        Tags { "Queue" = "Geometry-1" }

        Pass {
            Name "Window"
            Stencil { Ref [_Ref] Comp Never Fail Replace }
        }
    }
}
