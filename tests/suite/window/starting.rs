use super::*;

#[track_caller]
fn assert_refused(command: &mut std::process::Command, parts: &[&str]) {
    let (status, output) = Process::start(command).finish();
    assert!(status.code() == Some(1) && !output.contains("panicked"), "{status}: {output}");
    assert_mentions(output, parts);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only there can a program be started with no display")]
fn no_display_is_an_error_with_the_way_out() {
    let home = tempdir().unwrap();
    assert_refused(&mut command(PROBE, home.path()), &["there is no display", "ENGINE_OFFSCREEN=1"]);
    assert_refused(
        command(PROBE, home.path()).env("WAYLAND_DISPLAY", "nobody-home"),
        &["does not answer", "ENGINE_OFFSCREEN=1"],
    );
}

#[test]
fn a_malformed_variable_is_an_error_that_names_it() {
    let home = tempdir().unwrap();
    for (name, value, advice) in [
        ("ENGINE_FRAMES", "-3", "a whole number"),
        ("ENGINE_OFFSCREEN", "maybe", "1 or 0"),
        ("ENGINE_SCREENSHOT", "a.bmp", ".png"),
    ] {
        assert_refused(command(PROBE, home.path()).env(name, value), &[name, value, advice]);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs Mesa's EGL")]
fn too_old_an_opengl_is_an_error_and_es_is_the_fallback() {
    let desktop = Desktop::start();
    for offscreen in ["0", "1"] {
        let mut probe = desktop.command(PROBE);
        probe.envs([("ENGINE_OFFSCREEN", offscreen), ("ENGINE_FRAMES", "2"), ("MESA_GL_VERSION_OVERRIDE", "2.1")]);
        let shot = desktop.home().join("es.png");
        assert_mentions(Process::start(probe.env("ENGINE_SCREENSHOT", &shot)).succeed(), &["OpenGL ES 3"]);
        let image = Image::decode(&std::fs::read(shot).unwrap()).unwrap();
        assert_eq!([pixel(&image, 1, 1), pixel(&image, 50, 50)], [[255, 0, 0, 255], [0, 0, 255, 255]]);
        assert_refused(probe.env("MESA_GLES_VERSION_OVERRIDE", "2.0"), &["OpenGL 3.3", "driver"]);
    }
    let without_drivers = [("ENGINE_OFFSCREEN", "1"), ("__EGL_VENDOR_LIBRARY_FILENAMES", "/nonexistent")];
    assert_refused(desktop.command(PROBE).envs(without_drivers), &["no usable OpenGL", "libgl1-mesa-dri"]);
}

#[test]
fn games_run_one_after_another_in_windows_and_offscreen() {
    let desktop = Desktop::start();
    let output = Process::start(desktop.command(PROBE).envs([("PROBE_THRICE", "1"), ("ENGINE_FRAMES", "2")])).succeed();
    assert_eq!(output.matches("unloaded").count(), 3, "{output}");
}

#[test]
fn warnings_reach_stderr_without_a_logger() {
    let home = tempdir().unwrap();
    let mut probe = Process::start(command(PROBE, home.path()).env("ENGINE_OFFSCREEN", "1"));
    ["warn low fuel", "juggle", "exit"].into_iter().for_each(|order| probe.send(order));
    let output = probe.succeed();
    assert_mentions(&output, &["warning: low fuel", "error: in `GameThread::post`: cannot juggle"]);
    assert!(!output.contains("only a remark"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs weston")]
fn a_game_runs_on_wayland() {
    let home = tempdir().unwrap();
    let arguments = ["--backend=headless-backend.so", "--socket=test", "--idle-time=0", "--no-config"];
    let mut weston = Process::start(command("weston", home.path()).args(arguments));
    wait_until("weston listens", || home.path().join("test").exists().then_some(()));
    let shot = home.path().join("shot.png");
    let mut probe = command(PROBE, home.path());
    Process::start(probe.envs([("WAYLAND_DISPLAY", "test"), ("ENGINE_FRAMES", "10")]).env("ENGINE_SCREENSHOT", &shot))
        .succeed();
    weston.terminate();
    let image = Image::decode(&std::fs::read(shot).unwrap()).unwrap();
    assert_eq!((image.size(), pixel(&image, 1, 1)), (uvec2(320, 200), [255, 0, 0, 255]));
}

#[test]
fn assets_beside_the_executable_are_found_from_any_working_directory() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = install_probe(folder.path());
    Image::new((3, 5), Color::RED).unwrap().save_png(folder.path().join("assets/süß dir/a.png")).unwrap();
    let elsewhere = tempdir().unwrap();
    let mut probe =
        Process::start(command(program, folder.path()).current_dir(&elsewhere).env("ENGINE_OFFSCREEN", "1"));
    probe.send("picture süß dir/a.png");
    assert_eq!(probe.expect("picture of "), "[3, 5]");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs X11")]
fn a_shipped_game_keeps_a_fatal_error_in_a_log_and_shows_it() {
    let (desktop, folder) = (Desktop::start(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let (program, log) = (install_probe(folder.path()), folder.path().join("error.log"));
    let fail = |program: &Path| {
        let mut probe = desktop.command(program);
        assert!(
            !Process::start(probe.env("PROBE_FAIL", "1").env("ENGINE_DATA_FOLDER", folder.path())).finish().0.success()
        );
    };
    fail(PROBE.as_ref());
    assert!(!log.exists());
    fail(&program);
    assert_mentions(std::fs::read_to_string(log).unwrap(), &["out of cheese"]);
    // The game has ended, so the window with its title is the dialog.
    wait_until("the dialog is shown", || desktop.run("wmctrl -l").contains("Probe").then_some(()));
}
