//! A scene file, loaded and ready to draw.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serigraph::asset::Model;
use serigraph::prelude::Size;
use serigraph::present::{Presenter, Viewpoint};
use serigraph::{
    Angle, Camera, Clear, DrawSlot, Frame, Fx, Light, Lights, Object, Rgb565, Rgba, Target,
    Transform, Vec3,
};
use serigraph_bake::{Baked, Baker};
use serigraph_hlsl::{Bounds, Compiler, Diagnostic, MainLight, Screen};

use crate::error::Error;
use crate::file::{ObjectEntry, SceneFile};
use crate::picture::Picture;
use crate::shaded::Shading;

/// Frame K of a scene is at its `time` plus K over this many seconds.
pub const FRAMES_PER_SECOND: u32 = 30;

/// What every object of a scene starts from.
#[derive(Clone, Debug, Default)]
pub struct Loader {
    /// Bakes the models. It should keep their units and origins.
    pub baker: Baker,
    /// Compiles the shaders.
    pub compiler: Compiler,
}

/// A scene with its models baked and its shaders compiled.
pub struct Scene {
    file: SceneFile,
    path: PathBuf,
    models: Vec<Baked>,
    objects: Vec<Placed>,
}

struct Placed {
    model: usize,
    name: String,
    shading: Option<Shading>,
    transform: Transform,
}

fn vector(numbers: [f64; 3]) -> Vec3 {
    numbers.map(Fx::saturating_from_num).into()
}

fn color(channels: [f64; 3]) -> Rgba {
    let [r, g, b] = channels.map(|channel| (channel * 255.0).round() as u8);
    Rgba::rgb(r, g, b)
}

fn largest<'a>(numbers: impl IntoIterator<Item = &'a f64>) -> f64 {
    numbers
        .into_iter()
        .fold(0.0, |most, number| number.abs().max(most))
}

impl Scene {
    /// Reads a scene file and all that it names.
    ///
    /// # Errors
    ///
    /// If any of those files is wrong.
    pub fn load(path: impl AsRef<Path>, loader: &Loader) -> Result<Self, Error> {
        let file = SceneFile::read(path.as_ref())?;
        let (mut models, mut objects) = (Vec::new(), Vec::new());
        let (mut baked, mut pictures) = (BTreeMap::new(), BTreeMap::<&Path, Arc<Picture>>::new());
        for entry in &file.objects {
            let model = *baked
                .entry((&entry.mesh, entry.shader.is_some()))
                .or_insert(models.len());
            if model == models.len() {
                models.push(bake(entry, &loader.baker)?);
            }
            let mut compiler = entry.settings().fold(
                loader.compiler.clone().allow_unknown_names(),
                |compiler, (name, value)| compiler.set(name, value),
            );
            for (name, path) in &entry.textures {
                if !pictures.contains_key(&**path) {
                    pictures.insert(path, Picture::open(path)?.into());
                }
                compiler = compiler.texture(name, pictures[&**path].clone());
            }
            let rows = [0, 1, 2].map(|row| entry.matrix[row].map(Fx::saturating_from_num));
            let shade = |shader: &PathBuf| {
                Shading::new(
                    &open(&models[model]),
                    shader,
                    &compiler,
                    bounds(&file, &rows),
                )
            };
            let shading = entry.shader.as_ref().map(shade).transpose()?;
            let name = entry
                .mesh
                .file_name()
                .unwrap_or_default()
                .display()
                .to_string();
            objects.push(Placed {
                model,
                name,
                shading,
                transform: Transform::from_rows(rows),
            });
        }
        Ok(Self {
            file,
            path: path.as_ref().into(),
            models,
            objects,
        })
    }

    /// What the file says.
    pub fn file(&self) -> &SceneFile {
        &self.file
    }

    /// The size that the file asks for.
    pub fn size(&self) -> Size {
        self.file.size.into()
    }

    /// The file's camera.
    pub fn viewpoint(&self) -> Viewpoint {
        let camera = &self.file.camera;
        Viewpoint {
            eye: vector(camera.eye),
            target: vector(camera.target),
            field_of_view: Angle::from_degrees(camera.fov as f32),
            near: Fx::saturating_from_num(camera.near),
            far: Fx::saturating_from_num(camera.far),
        }
    }

    fn shadings(&self) -> impl Iterator<Item = &Shading> {
        self.objects
            .iter()
            .filter_map(|object| object.shading.as_ref())
    }

    /// What baking the models had to say, one line each.
    pub fn model_notices(&self) -> impl Iterator<Item = &str> {
        self.models
            .iter()
            .flat_map(Baked::notices)
            .map(String::as_str)
    }

    /// Where the picture may differ from Unity's. Objects that share a shader repeat them.
    pub fn shader_notices(&self) -> impl Iterator<Item = &Diagnostic> {
        self.shadings().flat_map(Shading::notices)
    }

    /// See [`Shading::overflow`].
    pub fn overflow(&self) -> Option<Diagnostic> {
        self.shadings().find_map(Shading::overflow)
    }

    /// Every file that it was made from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let images = self
            .file
            .objects
            .iter()
            .flat_map(|object| object.textures.values());
        let own = images.chain([&self.path]).map(PathBuf::as_path);
        own.chain(self.models.iter().flat_map(Baked::files))
            .chain(self.shadings().flat_map(Shading::files))
    }

    /// Whether a shader reads other rows of the screen. The presenter must then draw one band.
    pub fn needs_whole_frame(&self) -> bool {
        self.shadings().any(Shading::needs_whole_frame)
    }

    /// Shows frame `number` from `view`.
    ///
    /// # Errors
    ///
    /// If an object is beyond the world's range, or the presenter fails.
    pub fn show<T>(
        &self,
        view: &Viewpoint,
        number: u32,
        presenter: &mut dyn Presenter,
    ) -> Result<(), Error>
    where
        T: Target<Pixel = Rgb565, Color = Rgb565, Storage = u16>,
    {
        let SceneFile { light, ambient, .. } = &self.file;
        let toward = vector(light.toward.map(|along| along / largest(&light.toward)));
        let main_light = MainLight {
            toward,
            color: vector(light.color),
            ambient: vector(*ambient),
        };
        let mut screen = Screen::new(presenter.size());
        self.shadings()
            .for_each(|shading| shading.reserve(&mut screen));
        let models: Vec<_> = self.models.iter().map(open).collect();
        let materials: Vec<_> = self
            .objects
            .iter()
            .map(|object| Some(object.shading.as_ref()?.materials(main_light, &screen)))
            .collect();
        let objects = || self.objects.iter().zip(&materials);
        let draws = objects().map(|(object, materials)| {
            materials
                .as_ref()
                .map_or(models[object.model].draw_count(), |own| own.draw_count())
        });

        let camera = Camera::perspective(view.field_of_view, view.near, view.far).look_at(
            view.eye,
            view.target,
            Vec3::Y,
        );
        let mut slots = vec![DrawSlot::EMPTY; draws.sum()];
        let mut frame = Frame::<T>::new(presenter.size(), &camera, &mut slots)?;
        frame.set_clear(Clear::color(color(self.file.background)));
        frame.set_time(
            Duration::from_secs_f64(self.file.time)
                + Duration::from_secs(number.into()) / FRAMES_PER_SECOND,
        );
        let intensity = largest(&light.color).max(1.0);
        let sun = Light::directional(
            toward,
            color(light.color.map(|channel| channel / intensity)),
        );
        frame.set_lights(Lights::new(
            color(*ambient),
            &[sun.intensity(Fx::saturating_from_num(intensity))],
        ))?;
        for (placed, materials) in objects() {
            let object = Object::new(&models[placed.model])
                .at(placed.transform)
                .name(&placed.name);
            match materials {
                Some(materials) => materials.add(&mut frame, object)?,
                None => frame.add(object)?,
            }
        }
        Ok(presenter.show(&frame.prepare())?)
    }
}

fn bake(entry: &ObjectEntry, baker: &Baker) -> Result<Baked, Error> {
    let baker = baker.clone().without_clips();
    let baked = if entry.shader.is_some() {
        Shading::baker(baker)
    } else {
        baker.without_unused()
    }
    .bake(&entry.mesh)?;
    match baked.triangles() {
        0 => Err(Error::file(&entry.mesh, "is an image, not a model")),
        _ => Ok(baked),
    }
}

fn open(baked: &Baked) -> Model<'_> {
    Model::open(baked.words()).expect("the baker writes blobs that open")
}

/// The eye has none, since a viewer may move it.
fn bounds(file: &SceneFile, rows: &[[Fx; 4]; 3]) -> Bounds {
    let rows = rows.map(|row| row.map(Fx::to_num::<f64>));
    let cofactor = |row: usize, column: usize| {
        let at = |down: usize, across: usize| rows[(row + down) % 3][(column + across) % 3];
        at(1, 1) * at(2, 2) - at(1, 2) * at(2, 1)
    };
    let cofactors: [f64; 9] = std::array::from_fn(|index| cofactor(index / 3, index % 3));
    let determinant: f64 = rows[0]
        .iter()
        .zip(&cofactors[..3])
        .map(|(entry, cofactor)| entry * cofactor)
        .sum();
    Bounds {
        scale: largest(rows.iter().flat_map(|row| &row[..3])),
        inverse_scale: 1.01 * largest(&cofactors) / determinant.abs(),
        origin: largest(rows.iter().map(|row| &row[3])).max(0.001),
        light: largest(file.light.color.iter().chain(&file.ambient))
            .max(1.0)
            .ceil(),
        ..Bounds::default()
    }
}
