//! The built-in HLSL, which stands for Unity's include files.

/// Read before every program, in this order.
pub(crate) const PRELUDE: [(&str, &str); 2] = [
    ("language.hlsl", include_str!("library/language.hlsl")),
    ("variables.hlsl", include_str!("library/variables.hlsl")),
];

/// Read after a surface shader.
pub(crate) const SURFACE: &str = include_str!("library/surface.hlsl");

/// The name and text of what stands for one of Unity's files.
pub(crate) fn include(path: &str) -> Option<(&'static str, &'static str)> {
    macro_rules! file {
        ($name:literal) => {
            Some(($name, include_str!(concat!("library/", $name))))
        };
    }
    let path = path.to_ascii_lowercase();
    if let Some(within) = path.strip_prefix("packages/com.unity.render-pipelines.") {
        return match within.rsplit('/').next()?.strip_suffix(".hlsl")? {
            "declaredepthtexture" => file!("depth.hlsl"),
            "surfaceinput" => file!("surface_input.hlsl"),
            "declareopaquetexture" => file!("opaque.hlsl"),
            // What the others define and this lacks is an error where it is used.
            _ if within.contains("/shaderlibrary/") && !within.starts_with("high-definition") => {
                file!("universal.hlsl")
            }
            _ => None,
        };
    }
    match path.strip_suffix(".cginc")? {
        "hlslsupport"
        | "unityshadervariables"
        | "unityshaderutilities"
        | "unityinstancing"
        | "unitystandardconfig"
        | "tessellation" => Some(("nothing", "")),
        "unitycg" | "autolight" | "unityshadowlibrary" => file!("builtin.hlsl"),
        "lighting"
        | "unitylightingcommon"
        | "unitypbslighting"
        | "unitystandardbrdf"
        | "unitystandardutils"
        | "unityglobalillumination"
        | "unityimagebasedlighting" => file!("lighting.hlsl"),
        "unityui" => file!("ui.hlsl"),
        _ => None,
    }
}
