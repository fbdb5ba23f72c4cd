//! The first five scenes in Bevy, and `updates`.

mod updates;

use bevy::{
    asset::RenderAssetUsages,
    core_pipeline::tonemapping::Tonemapping,
    prelude::*,
    render::RenderPlugin,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
    window::{PresentMode, WindowResolution},
    winit::WinitSettings,
};
use scene::{Scene, art};
use std::fmt::Write;

#[derive(Resource)]
struct Run(scene::Run);

#[derive(Component)]
struct Item(usize);

fn main() {
    let run = scene::Run::from_arguments(&[
        Scene::Empty,
        Scene::Sprites,
        Scene::Mixed,
        Scene::Shapes,
        Scene::Text,
        Scene::Updates,
    ]);
    if run.scene == Scene::Updates {
        return updates::time(run);
    }
    let window = Window {
        resolution: WindowResolution::new(scene::WIDTH, scene::HEIGHT).with_scale_factor_override(1.0),
        present_mode: PresentMode::AutoNoVsync,
        ..default()
    };
    let [r, g, b] = art::CLEAR;
    App::new()
        .insert_resource(Run(run))
        .add_plugins(
            DefaultPlugins
                .set(WindowPlugin { primary_window: Some(window), ..default() })
                .set(ImagePlugin::default_nearest())
                // Otherwise frames that draw nothing are timed while shaders compile.
                .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() }),
        )
        .insert_resource(ClearColor(Color::srgb_u8(r, g, b)))
        .insert_resource(WinitSettings::continuous())
        .insert_resource(StaticTransformOptimizations::Disabled)
        .add_systems(Startup, spawn)
        .add_systems(Update, update)
        .run();
}

fn spawn(
    mut commands: Commands,
    run: Res<Run>,
    mut images: ResMut<Assets<Image>>,
    mut fonts: ResMut<Assets<Font>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<ColorMaterial>>,
) {
    commands.spawn((Camera2d, Msaa::Off, Tonemapping::None));
    let textures = [0, 1, 2, 3].map(|k| {
        let size = Extent3d { width: 16, height: 16, depth_or_array_layers: 1 };
        let format = TextureFormat::Rgba8UnormSrgb;
        images.add(Image::new(size, TextureDimension::D2, art::sprite(k), format, RenderAssetUsages::all()))
    });
    let colors = art::PALETTE.map(|[r, g, b]| Color::srgba_u8(r, g, b, art::SHAPE_ALPHA));
    let paints = colors.map(|color| materials.add(color));
    let circle = meshes.add(Circle::new(8.0));
    let font = (run.0.scene == Scene::Text).then(|| TextFont {
        font: fonts.add(Font::from_bytes(art::font())).into(),
        font_size: FontSize::Px(art::FONT_SIZE),
        ..default()
    });
    for i in 0..run.0.bodies.len() {
        // Bevy draws in z order.
        let at = Transform::from_xyz(0.0, 0.0, i as f32 / 1024.0);
        let mut item = commands.spawn((Item(i), at));
        match run.0.scene {
            Scene::Sprites => item.insert(Sprite::from_image(textures[0].clone())),
            Scene::Mixed => item.insert(Sprite::from_image(textures[i % 4].clone())),
            Scene::Shapes => match i % 3 {
                0 => item.insert((Mesh2d(circle.clone()), MeshMaterial2d(paints[i % 4].clone()))),
                1 => item.insert((
                    Sprite::from_color(colors[i % 4], Vec2::new(20.0, 2.0)),
                    at.with_rotation(Quat::from_rotation_z(-0.75f32.atan())),
                )),
                _ => item.insert(Sprite::from_color(colors[i % 4], Vec2::splat(16.0))),
            },
            Scene::Text => item.insert((Text2d::default(), font.clone().unwrap(), Anchor::TOP_LEFT)),
            _ => &mut item,
        };
    }
}

fn update(
    mut run: ResMut<Run>,
    mut items: Query<(&Item, &mut Transform, Option<&mut Text2d>)>,
    mut exit: MessageWriter<AppExit>,
) {
    let bench = &mut run.0;
    if !bench.next_frame() {
        exit.write(AppExit::Success);
        return;
    }
    for (&Item(i), mut transform, text) in &mut items {
        let mut at = Vec2::new(bench.bodies[i].x, bench.bodies[i].y);
        if let Some(mut text) = text {
            text.0.clear();
            write!(text.0, "{}", art::line(i, bench.frame)).unwrap();
            at = at.floor();
        } else {
            at += 8.0;
        }
        transform.translation.x = at.x - scene::WIDTH as f32 / 2.0;
        transform.translation.y = scene::HEIGHT as f32 / 2.0 - at.y;
    }
}
