//! A character under gravity. At a floor or a ceiling it keeps its motion across, and at a wall its motion up or down.
//! So it neither slows on a slope nor climbs a cliff.

use super::{ALONG, MOST_SLIDES, Mover, SKIN, Touch};
use crate::BodyKind;
use glam::DVec2;

/// How many slopes and steps one walk may cross.
const MOST_STRIDES: usize = 32;

impl<'a> Mover<'a, '_> {
    fn side(&self) -> DVec2 {
        self.up.perp()
    }

    fn height(&self) -> f64 {
        self.position.dot(self.up)
    }

    /// Of its lowest point, if it were at `position`.
    fn feet_height(&self, position: DVec2) -> f64 {
        position.dot(self.up) - self.around.shape.relative_to(self.around.origin).reach(-self.up)
    }

    fn step_height(&self) -> f64 {
        self.body.step_height.into()
    }

    fn stop_falling(&mut self) {
        self.velocity = self.velocity.reject_from_normalized(self.up);
    }

    /// `head_start` is how far a lift has pushed it up already, which counts towards a jump.
    pub(super) fn move_under_gravity(&mut self, seconds: f64, head_start: f64) {
        let across = self.velocity.dot(self.side()) * seconds;
        let rise = self.velocity.dot(self.up) * seconds;
        let rise = if rise > 0.0 { (rise - head_start).max(ALONG) } else { rise };
        let floor = if rise <= 0.0 { self.support() } else { None };
        if self.body.footing.drops_through
            && let Some(platform) = floor.filter(|floor| floor.member.body.is_one_way)
        {
            return self.drop_through(&platform, across, seconds);
        }
        let is_walking = rise <= 0.0 && (floor.is_some() || self.old_ground().is_some());
        if !is_walking {
            self.fly(across, rise);
        } else if !self.walk_and_settle(across, floor) {
            self.fly(0.0, rise);
        }
        if self.velocity.dot(self.up) <= 0.0
            && let Some(floor) = self.support()
        {
            self.footing.ground = Some(floor.member.owner);
            self.meet(&floor);
            self.weigh_on(&floor, seconds);
            self.stop_falling();
        }
    }

    /// Once it is a pixel in, a platform lets it pass. It leaves at the platform's speed, or a lift would catch it again.
    fn drop_through(&mut self, platform: &Touch<'_>, across: f64, seconds: f64) {
        let sinking = platform.member.travel_at(self.around.origin + platform.point).dot(self.up).min(0.0);
        let rise = self.velocity.dot(self.up) * seconds;
        self.velocity += self.up * sinking / seconds;
        self.glide(self.up * rise.min(-1.0), |member| !member.body.is_one_way, |_, _| ());
        self.fly(across, 0.0);
    }

    /// What it stands on: a gentle slope, a low ledge, or one side of a gap that it is wedged in.
    fn support(&self) -> Option<Touch<'a>> {
        let mut touches = self.around.supports(self.position);
        let upward = |touch: &Touch<'_>| touch.normal.dot(self.up);
        let flattest =
            touches.clone().reduce(|best, touch| if upward(&touch) > upward(&best) { touch } else { best })?;
        if self.is_gentle(flattest.normal) {
            return Some(flattest);
        }
        let sideways = |touch: &Touch<'_>| touch.normal.dot(self.side());
        let wedges = |other: &Touch<'_>| {
            sideways(&flattest) * sideways(other) < 0.0
                && upward(&flattest) * sideways(other).abs() + upward(other) * sideways(&flattest).abs() > 1e-6
        };
        if touches.clone().any(|other| wedges(&other)) {
            return Some(flattest);
        }
        touches.find(|touch| self.can_stand_on(touch, self.position))
    }

    fn can_stand_on(&self, touch: &Touch<'_>, position: DVec2) -> bool {
        self.is_gentle(touch.normal) || self.is_low_ledge(touch, position)
    }

    /// A round shape on the corner of a step touches it at a steep angle. What counts is the ground behind the corner.
    fn is_low_ledge(&self, touch: &Touch<'_>, position: DVec2) -> bool {
        let above_feet = touch.point.dot(self.up) - self.feet_height(position);
        if touch.normal.dot(self.up) < 0.01 || above_feet < SKIN || above_feet > self.step_height() + 2.0 * SKIN {
            return false;
        }
        let mut edges = self.around.edges_from(touch.point).peekable();
        let is_steep_ascent =
            |edge: DVec2| edge.dot(self.up) > 0.0 && edge.dot(self.side()).abs() < self.least_upward - 1e-5;
        edges.peek().is_some() && !edges.any(is_steep_ascent)
    }

    /// False if it has walked off the ground.
    fn walk_and_settle(&mut self, across: f64, floor: Option<Touch<'a>>) -> bool {
        let start = self.position;
        self.walk(across, floor, true);
        if self.support().is_some() {
            return true;
        }
        let walked = self.position - start;
        let steepest = (1.0 - self.least_upward * self.least_upward).sqrt() / self.least_upward;
        let slope_drop = walked.dot(self.side()).abs() * steepest + walked.dot(self.up).max(0.0);
        let drop = -self.up * (slope_drop.max(self.step_height()) + 2.0 * SKIN);
        let Some((fraction, below)) = self.around.cast(self.position, drop, |_| true) else { return false };
        let landing = self.position + drop * fraction;
        let stands = self.can_stand_on(&below, landing);
        if stands {
            self.move_to(landing);
        }
        stands
    }

    /// Goes so far across, along whatever floors it meets.
    fn walk(&mut self, mut across: f64, floor: Option<Touch<'a>>, may_step: bool) {
        let mut floor = floor.filter(|floor| self.is_gentle(floor.normal));
        for _ in 0..MOST_STRIDES {
            if across.abs() < ALONG {
                return;
            }
            let slope = floor.map_or(0.0, |floor| -floor.normal.dot(self.side()) / floor.normal.dot(self.up));
            let mut run = across;
            if let Some(floor) = floor.filter(|_| slope * across > ALONG) {
                // It would shoot past the crest.
                let room = (floor.top - self.height()).max(0.0) / slope.abs();
                run = across.clamp(-room, room);
            }
            floor = None;
            let Some((left, touch)) = self.go((self.side() + self.up * slope) * run, |_| true) else {
                across -= run;
                continue;
            };
            across -= run * (1.0 - left);
            if self.is_gentle(touch.normal) {
                floor = Some(touch);
            } else if may_step
                && touch.member.body.kind != BodyKind::Dynamic
                && let Some(gained) = self.step_up(across)
            {
                across = if gained.abs() < across.abs() { across - gained } else { 0.0 };
            } else {
                return self.bump(&touch);
            }
        }
    }

    /// Tries going up, a little across, and down again. Gives how far across that was.
    fn step_up(&mut self, across: f64) -> Option<f64> {
        let mut free =
            |from: DVec2, motion: DVec2| motion * self.around.cast(from, motion, |_| true).map_or(1.0, |it| it.0);
        let rise = free(self.position, self.up * (f64::from(self.body.step_height) + SKIN));
        // Less would not get it over the edge.
        let stride = across.signum() * across.abs().clamp(3.0 * SKIN, 1.0);
        let gained = free(self.position + rise, self.up.perp() * stride);
        let beyond = self.position + rise + gained;
        let drop = -rise - self.up * 2.0 * SKIN;
        let (fraction, floor) = self.around.cast(beyond, drop, |_| true).filter(|_| gained.length() > SKIN)?;
        let landing = beyond + drop * fraction;
        let is_low = floor.point.dot(self.up) - self.feet_height(self.position) <= self.step_height() + 2.0 * SKIN;
        if !is_low || !self.can_stand_on(&floor, landing) {
            return None;
        }
        self.move_to(landing);
        Some(gained.dot(self.side()))
    }

    /// Through the air, in a straight line until it meets something.
    fn fly(&mut self, mut across: f64, mut rise: f64) {
        let mut motion = self.side() * across + self.up * rise;
        let mut last_normal = DVec2::ZERO;
        for _ in 0..MOST_SLIDES {
            let Some((left, touch)) = self.go(motion, |_| true) else { return };
            across *= left;
            rise *= left;
            if rise <= 0.0 && self.can_stand_on(&touch, self.position) {
                self.stop_falling();
                self.walk_and_settle(across, Some(touch));
                return;
            }
            if self.is_gentle(touch.normal) {
                // It has jumped into a slope, which counts towards the jump.
                let before = self.height();
                self.walk(std::mem::take(&mut across), Some(touch), false);
                rise = (rise - (self.height() - before).max(0.0)).max(0.0);
                motion = self.up * rise;
                continue;
            }
            motion = self.deflect(&touch, across, &mut rise);
            if left == 1.0 && motion.normalize_or_zero().dot(last_normal) < -ALONG {
                if across == 0.0 {
                    return self.stop_rising();
                }
                across = 0.0;
                motion = self.up * rise;
                last_normal = DVec2::ZERO;
            } else {
                last_normal = touch.normal;
            }
        }
    }

    fn stop_rising(&mut self) {
        self.velocity -= self.up * self.velocity.dot(self.up).max(0.0);
    }

    /// The motion along a wall or a ceiling.
    fn deflect(&mut self, surface: &Touch<'_>, across: f64, rise: &mut f64) -> DVec2 {
        let sideways = surface.normal.dot(self.side());
        let upward = surface.normal.dot(self.up);
        if self.is_gentle(-surface.normal) {
            self.press(surface, self.up);
            *rise = rise.min(0.0);
            return self.side() * across + self.up * rise.min(-across * sideways / upward);
        }
        let is_pressing = across * sideways < 0.0;
        if is_pressing {
            self.bump(surface);
        }
        if is_pressing && *rise * upward >= 0.0 {
            // The wall leans away, and it follows as far as it wanted to.
            let room = (*rise * upward / sideways).abs();
            return self.side() * across.clamp(-room, room) + self.up * *rise;
        }
        let motion = self.side() * if is_pressing { 0.0 } else { across } + self.up * *rise;
        motion - surface.normal * motion.dot(surface.normal).min(0.0)
    }
}
