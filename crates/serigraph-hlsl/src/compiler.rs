//! The compiler's settings, and its way through a whole file.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serigraph::Queue;
use serigraph_shaderlab::{Diagnostic, Error, Material, Reader, Severity, nearest};

use crate::compiled::{Compiled, CompiledPass};
use crate::draw::{Image, Images};
use crate::front::include::Folders;
use crate::input::Bounds;
use crate::limits;
use crate::pass::{Findings, Session};
use crate::settings;
use crate::source::{File, Origin, Sources};

/// Compiles `.shader` files. It holds what a Unity material would, and all of that is folded into
/// the programs as constants.
#[derive(Clone)]
pub struct Compiler {
    reader: Reader,
    images: Images,
    main_image: Option<Arc<dyn Image>>,
    main_color: Option<[f32; 4]>,
    set_names: Vec<String>,
    unknown_name: Severity,
    folders: Vec<PathBuf>,
    bounds: Bounds,
}

impl Compiler {
    /// A compiler that leaves every property at its default.
    pub fn new() -> Self {
        Self {
            reader: Reader::new().keep_other_settings(),
            images: Images::new(),
            main_image: None,
            main_color: None,
            set_names: Vec::new(),
            unknown_name: Severity::Error,
            folders: Vec::new(),
            bounds: Bounds::default(),
        }
    }

    /// Sets a property as [`Reader::set`] does, a uniform to numbers with commas between them, or a
    /// keyword to `on` or `off`. Compiling fails if the shader has no such name.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl ToString) -> Self {
        self.reader = self.reader.set(name, value);
        self.set_names.push(name.trim().into());
        self
    }

    /// Gives a texture an image. Compiling fails if the shader has no such texture.
    #[must_use]
    pub fn texture(mut self, name: &str, image: Arc<dyn Image>) -> Self {
        self.images.insert(name.trim().into(), image);
        self
    }

    /// Gives the [main texture](Material::main_texture_name) an image, if there is one and it is not set by name.
    #[must_use]
    pub fn main_texture(mut self, image: Arc<dyn Image>) -> Self {
        self.main_image = Some(image);
        self
    }

    /// Sets the [main colour](Material::main_color_name), if there is one and it is not set by name.
    #[must_use]
    pub fn main_color(mut self, color: [f32; 4]) -> Self {
        self.main_color = Some(color);
        self
    }

    /// Makes a setting that the shader does not have a warning instead of an error. A stored
    /// material often keeps settings from an earlier shader.
    #[must_use]
    pub fn allow_unknown_names(mut self) -> Self {
        self.unknown_name = Severity::Warning;
        self
    }

    /// Overrides the file's queue.
    #[must_use]
    pub fn queue(mut self, queue: Queue) -> Self {
        self.reader = self.reader.queue(queue);
        self
    }

    /// Lets `#include` read a folder, besides the shader's own and its Unity project.
    #[must_use]
    pub fn include(mut self, folder: impl Into<PathBuf>) -> Self {
        self.folders.push(folder.into());
        self
    }

    /// Promises limits on what will be drawn.
    #[must_use]
    pub fn bounds(mut self, bounds: Bounds) -> Self {
        self.bounds = bounds;
        self
    }

    /// Compiles a file.
    ///
    /// # Errors
    ///
    /// If it cannot be read, does not fit the settings, or has a pass that cannot be compiled.
    pub fn compile(&self, path: impl AsRef<Path>) -> Result<Compiled, Error> {
        let path = path.as_ref();
        self.compile_material(&path.display().to_string(), self.reader.read(path)?)
    }

    /// Compiles the contents of a file, which diagnostics call `name`. It has no folder of its own
    /// to include from.
    ///
    /// # Errors
    ///
    /// As for [`compile`](Self::compile).
    pub fn compile_text(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<Compiled, Error> {
        self.compile_material(name, self.reader.parse(name, contents)?)
    }

    /// The parser and the evaluator recurse, so they get a stack that is known to be large enough.
    fn compile_material(&self, name: &str, material: Material) -> Result<Compiled, Error> {
        std::thread::scope(|scope| {
            let thread = std::thread::Builder::new()
                .stack_size(limits::STACK_BYTES)
                .spawn_scoped(scope, || self.compile_passes(name, material));
            let thread = thread.map_err(|error| {
                about(name, &format!("cannot start the compiler: {error}"), None)
            })?;
            thread
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })
    }

    fn compile_passes(&self, name: &str, material: Material) -> Result<Compiled, Error> {
        let mut images = self.images.clone();
        // A program may declare `_MainTex` without a property, as a sprite's shader does.
        let undeclared = material
            .property("_MainTex")
            .is_none()
            .then_some("_MainTex");
        if let (Some(texture), Some(image)) = (
            material.main_texture_name().or(undeclared),
            &self.main_image,
        ) {
            images
                .entry(texture.into())
                .or_insert_with(|| image.clone());
        }
        let (mut environment, keywords) = settings::gather(&material, &images, self.bounds)
            .map_err(|message| about(name, &message, None))?;
        let unset_color = material
            .main_color_name()
            .filter(|color| !self.set_names.iter().any(|set| set == color));
        if let (Some(property), Some(color)) = (unset_color, self.main_color) {
            environment
                .numbers
                .insert(property.into(), color.map(f64::from).into());
        }

        let mut sources = Sources::default();
        sources.add(File {
            name: name.into(),
            text: material.text().into(),
            origin: Origin::User(material.path().map(PathBuf::from)),
        });
        let folders = Folders::new(material.path(), &self.folders);
        let mut session = Session {
            sources,
            folders,
            environment: &environment,
            keywords: &keywords,
            findings: Findings::default(),
        };
        let mut passes = Vec::new();
        for pass in material.passes() {
            let program = session
                .compile(pass)
                .map_err(|problem| session.sources.locate(Severity::Error, &problem))?;
            passes.push(CompiledPass::new(pass, program, &images));
        }
        let Session {
            sources, findings, ..
        } = session;
        let unknown = self.unknown_names(name, &material, &findings);
        if let Some(first) = unknown
            .first()
            .filter(|first| first.severity() == Severity::Error)
        {
            return Err(first.clone().into());
        }

        let mut notices: Vec<_> = material
            .notices()
            .iter()
            .filter(|notice| notice.severity() > Severity::Note)
            .cloned()
            .collect();
        for warning in findings
            .warnings
            .iter()
            .map(|warning| sources.locate(Severity::Warning, warning))
        {
            if !notices.contains(&warning) {
                notices.push(warning);
            }
        }
        let reads_opaque_objects = |pass: &CompiledPass| {
            pass.code.reads_depth()
                || pass
                    .code
                    .grabs()
                    .any(|name| name == settings::OPAQUE_TEXTURE)
        };
        if !material.queue().is_transparent() && passes.iter().any(reads_opaque_objects) {
            let message =
                "the camera's depth and opaque textures are empty for a shader in an opaque queue";
            notices.push(Diagnostic::new(
                Severity::Warning,
                name,
                message,
                Some("give it a queue above 2500, such as `Transparent`"),
            ));
        }
        notices.extend(unknown);
        notices.extend(left_out(name, &material, &findings, &passes));
        Ok(Compiled {
            material,
            passes,
            notices,
            sources,
        })
    }

    /// A setting that nothing reads is probably mistyped.
    fn unknown_names(
        &self,
        file: &str,
        material: &Material,
        findings: &Findings,
    ) -> Vec<Diagnostic> {
        let known = || {
            material
                .properties()
                .map(|(name, _)| name)
                .chain(findings.names.iter().map(String::as_str))
        };
        let is_known = |name: &str| {
            known().any(|known| known == name || Some(known) == name.strip_suffix("_ST"))
        };
        let names = material
            .other_settings()
            .iter()
            .map(|(name, _)| name)
            .chain(self.images.keys());
        let report = |name: &String| {
            let message =
                format!("cannot set `{name}`: the shader has no such property, uniform or keyword");
            let help = nearest(name, known()).map(|choice| format!("did you mean `{choice}`?"));
            Diagnostic::new(self.unknown_name, file, &message, help.as_deref())
        };
        names.filter(|name| !is_known(name)).map(report).collect()
    }
}

/// One note of all that Unity would add to the picture.
fn left_out(
    file: &str,
    material: &Material,
    findings: &Findings,
    passes: &[CompiledPass],
) -> Option<Diagnostic> {
    let has_surface = passes.iter().any(|pass| pass.code.is_surface);
    let has_more_lights = has_surface
        || material
            .skipped_light_modes()
            .iter()
            .any(|mode| mode.eq_ignore_ascii_case("ForwardAdd"));
    let parts = [
        (has_surface || findings.receives_shadows).then(|| "shadows from other objects".to_owned()),
        has_more_lights.then(|| "further lights".to_owned()),
        material
            .fallback()
            .map(|name| format!("what the fallback `{name}` adds")),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    let message = format!(
        "Unity could also draw these, which are left out: {}",
        parts.join("; ")
    );
    (!parts.is_empty()).then(|| Diagnostic::new(Severity::Note, file, &message, None))
}

fn about(file: &str, message: &str, help: Option<&str>) -> Error {
    Diagnostic::new(Severity::Error, file, message, help).into()
}

impl Default for Compiler {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Compiler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiler")
            .field("reader", &self.reader)
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}
