use super::{BodyKind, Shape, convert::from_rapier, shape::Form, simulation::Simulation};
use engine::graphics::{Canvas, Color, Rect};
use glam::Vec2;

const LINE_WIDTH: f32 = 1.0;

impl Simulation {
    pub fn draw(&self, canvas: &mut Canvas) {
        for member in self.members().filter(|member| member.is_enabled) {
            let color = Color::hex(match member.body.kind {
                _ if member.body.is_sensor => 0xffe040,
                BodyKind::Dynamic if self.world.bodies[member.rigid_body].is_sleeping() => 0x909090,
                BodyKind::Dynamic => 0x40ff70,
                BodyKind::Fixed => 0x50a0ff,
                BodyKind::Kinematic => 0xc070ff,
                BodyKind::Character => 0xff9030,
            });
            let pose = self.pose_of(member);
            canvas.scope(|canvas| {
                canvas.translate(from_rapier(pose.translation));
                canvas.rotate(pose.rotation.angle());
                draw_outline(canvas, &member.stretched_shape(), color);
            });
            for contact in self.contacts_of(member.owner).into_iter().filter(|it| it.normal != Vec2::ZERO) {
                canvas.line(contact.point, contact.point + contact.normal * 3.0, Color::RED).thickness(LINE_WIDTH);
            }
        }
        for joint in self.attached_joints() {
            let [one, other] = [joint.body1(), joint.body2()].map(|body| self.world.bodies[body].position());
            let anchors = [one * joint.data.local_anchor1(), other * joint.data.local_anchor2()];
            let [from, to] = anchors.map(from_rapier);
            canvas.line(from, to, Color::WHITE).thickness(LINE_WIDTH);
            [from, to].into_iter().for_each(|anchor| _ = canvas.circle(anchor, 2.0 * LINE_WIDTH, Color::WHITE));
        }
    }
}

fn draw_outline(canvas: &mut Canvas, shape: &Shape, color: Color) {
    canvas.translate(shape.offset);
    let mut closed = |corners: &[Vec2]| _ = canvas.polygon(corners, color).outline(LINE_WIDTH);
    match &shape.form {
        Form::Polygon(corners) => closed(corners),
        Form::Outlines(outlines) => outlines.iter().for_each(|corners| closed(corners)),
        Form::Line(points) => _ = canvas.polyline(points, color).thickness(LINE_WIDTH),
        Form::Rect(size) => _ = canvas.rect(Rect::from_center(Vec2::ZERO, *size), color).outline(LINE_WIDTH),
        Form::Capsule(size) => {
            canvas
                .rect(Rect::from_center(Vec2::ZERO, *size), color)
                .rounded(size.min_element() / 2.0)
                .outline(LINE_WIDTH);
            canvas.line(Vec2::ZERO, Vec2::X * size.x / 2.0, color).thickness(LINE_WIDTH);
        }
    }
}
