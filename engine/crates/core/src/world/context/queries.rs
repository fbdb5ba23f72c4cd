//! Going through the components that have certain parts.

use super::{Context, hierarchy::Group};
use crate::{
    Error, ErrorKind,
    base::type_name::TypeName,
    world::{
        AnyHandle, Transform,
        components::{Column, Lending, flag, raw::Walk},
        parts::query::{InUse, QueryFn, QueryParam, Row, Want},
        services::Caller,
    },
};
use std::{any::TypeId, ops::Range, rc::Rc};

/// A query that is under way, for the message about a conflict with it.
pub(super) struct OpenQuery {
    caller: Caller,
    wants: Rc<[Want]>,
    /// The column that it is in.
    column: usize,
}

/// What a query has to visit in one column.
struct Stage {
    column: usize,
    /// These have all that it asks for as fields.
    plain: Range<usize>,
    /// These may have an added part too. They come after the others.
    listed: Vec<u32>,
}

/// Goes through one column for a query, and does all that does not depend on the query's types.
struct Visitor<'a> {
    cx: &'a Context,
    column: &'a Column,
    /// Only if the query may move the components.
    lending: Option<Lending<'a>>,
}

impl<'a> Visitor<'a> {
    fn new(cx: &'a Context, place: usize, wants: &Rc<[Want]>) -> Self {
        let column = cx.world.components.column(place);
        let changed = || wants.iter().filter(|want| want.to_change && column.has_member(want.id));
        if changed().next().is_some() {
            column.note_lent();
        }
        let may_move = changed().any(|want| want.id == TypeId::of::<Transform>() || column.holds(want.id));
        let lending = (may_move && column.has_transform()).then(|| cx.world.components.motion.begin_lending());
        cx.open_queries.borrow_mut().push(OpenQuery { caller: cx.running.get(), wants: wants.clone(), column: place });
        Self { cx, column, lending }
    }

    #[inline]
    fn before_visit(&self, index: usize, entry: u32) {
        if let Some(lending) = &self.lending
            && let Some(transform) = self.column.transform(index)
        {
            self.column.note_change(entry);
            lending.lend(entry, transform);
        }
    }

    /// `part` is `None` if the conflict is about a field.
    #[cold]
    fn refuse(&self, entry: u32, part: Option<TypeName>) {
        let own = self.cx.open_queries.borrow_mut().pop().expect("it has added its own");
        let field = own.wants.iter().filter(|want| self.column.has_member(want.id)).max_by_key(|want| want.to_change);
        if let Some(part) = part.or(field.map(|want| want.name)) {
            self.cx.refuse_busy_part(self.cx.world.components.handle(entry), part, "has a query for");
        }
        self.cx.open_queries.borrow_mut().push(own);
    }
}

impl Drop for Visitor<'_> {
    fn drop(&mut self) {
        self.cx.open_queries.borrow_mut().pop();
    }
}

/// The loop that most queries spend their time in. It gives the index at which the general one has to take over.
#[inline(never)]
fn visit_fields<M, Q: QueryFn<M>>(
    function: &mut Q,
    walk: &Walk<'_, <Q::Params as QueryParam>::Claim>,
    range: Range<usize>,
    skip: u8,
    visitor: &Visitor<'_>,
) -> usize {
    // After this check, the compiler leaves the same checks out of the loop.
    if !Q::Params::has_fields(walk.claims()) {
        return range.start;
    }
    let store = &*visitor.cx.world.components;
    let moves = &*store.moves;
    walk.visit_range::<Transform>(range, skip, |entry, transform, fields| {
        if Q::Params::changes(TypeId::of::<Transform>())
            && let (Some(lending), Some(transform)) = (&visitor.lending, transform)
        {
            moves.note(entry);
            lending.lend(entry, transform);
        }
        if let Some(items) = Q::Params::item(fields, &mut Default::default(), Row { store, entry }) {
            function.visit(items);
        }
    })
}

fn describe(wants: &[Want]) -> String {
    let names = wants.iter().map(|want| format!("&{}{}", if want.to_change { "mut " } else { "" }, want.name));
    Vec::from_iter(names).join(", ")
}

impl Context {
    /// Calls a function for each component that has all the [parts](Self::add_part) that it names.
    ///
    /// A parameter is `&P` or `&mut P` of a part or of the component's own type, an `Option` of those for a part that
    /// may be missing, or an `AnyHandle` for the component. The types come in the order that each was first added, and
    /// the components of each in the order added. It leaves out those that are disabled, those that are added
    /// meanwhile, and the one whose hook is running.
    ///
    /// Only the named parts of one component are borrowed at a time, so the function can use the `Context` freely, also
    /// for another query. If a part is in use, the game ends with a [`BusyComponent`](ErrorKind::BusyComponent) error
    /// that names both sides.
    ///
    /// ```
    /// # use engine::{prelude::*, scene::Transform};
    /// # struct Velocity(Vec2);
    /// # struct Slowed(f32);
    /// fn drift(seconds: f32, cx: &Context) {
    ///     cx.query(|at: &mut Transform, velocity: &Velocity, slowed: Option<&Slowed>| {
    ///         at.position += velocity.0 * slowed.map_or(1.0, |slowed| slowed.0) * seconds;
    ///     });
    /// }
    /// ```
    pub fn query<M, Q: QueryFn<M>>(&self, function: Q) {
        self.run_query(function, flag::NOT_ATTACHED | flag::NOT_UPDATED);
    }

    /// As [`query`](Self::query), with the disabled components too.
    pub fn query_with_disabled<M, Q: QueryFn<M>>(&self, function: Q) {
        self.run_query(function, flag::NOT_ATTACHED);
    }

    fn run_query<M, Q: QueryFn<M>>(&self, mut function: Q, skip: u8) {
        let store = &*self.world.components;
        let mut wants = Vec::new();
        Q::Params::list_wants(&mut wants);
        let wants = Rc::from(wants);
        let source = Q::Params::source(self);
        let running = self.running_component.get();
        let _loan = self.note_loan();
        for Stage { column, mut plain, listed } in self.plan_query(&wants) {
            let visitor = Visitor::new(self, column, &wants);
            let Some(walk) = visitor.column.walk_members::<<Q::Params as QueryParam>::Claim>() else {
                return self.refuse_overlap(&wants);
            };
            let is_usual = walk.is_alone()
                && visitor.lending.is_some() == Q::Params::changes(TypeId::of::<Transform>())
                && running.is_none_or(|entry| store.address_of(entry).column != column);
            if is_usual {
                plain.start = visit_fields(&mut function, &walk, plain.clone(), skip, &visitor);
            }
            for index in plain.chain(listed.into_iter().map(|index| index as usize)) {
                let slot = visitor.column.slot(index);
                if slot.flags.get() & skip != 0 || running == Some(slot.entry) {
                    continue;
                }
                visitor.before_visit(index, slot.entry);
                let mut added = match Q::Params::borrow_added(&source, slot.entry) {
                    Ok(added) => added,
                    Err(InUse(part)) => return visitor.refuse(slot.entry, Some(part)),
                };
                let is_free = walk.visit(index, |fields| {
                    if let Some(items) = Q::Params::item(fields, &mut added, Row { store, entry: slot.entry }) {
                        function.visit(items);
                    }
                });
                if !is_free {
                    return visitor.refuse(slot.entry, None);
                }
            }
        }
    }

    fn plan_query(&self, wants: &[Want]) -> Vec<Stage> {
        let is_repeated = |(place, want): (usize, &Want)| {
            wants[..place].iter().any(|other| other.id == want.id && (other.to_change || want.to_change))
        };
        if wants.iter().enumerate().any(is_repeated) {
            self.refuse_overlap(wants);
            return Vec::new();
        }
        let store = &self.world.components;
        let added = |want: &Want| store.added_parts.column_of(want.id);
        let needs_a_part = wants.iter().any(|want| !want.is_optional);
        // By a type of added part: its owners' indices, by their column.
        let mut owners = Vec::new();
        let mut stages = Vec::new();
        for &place in store.arrivals.borrow().iter().filter(|&&place| store.count(place) > 0) {
            let column = store.column(place);
            let no_fields = || wants.iter().filter(|want| !column.has_member(want.id));
            let needed = || no_fields().filter(|want| !want.is_optional);
            if needed().any(|want| added(want).is_none()) || (!needs_a_part && column.holds(TypeId::of::<Group>())) {
                continue;
            }
            let indices = |range: Range<usize>| Vec::from_iter(range.map(|index| index as u32));
            let (plain, listed) = match needed().min_by_key(|want| added(want).map_or(0, |parts| parts.count())) {
                Some(rarest) => (0..0, self.owners_in(place, rarest.id, &mut owners)),
                None if no_fields().any(|want| added(want).is_some()) => {
                    (0..0, indices(column.walk().start..column.next_index()))
                }
                None => (column.walk(), indices(column.unsettled())),
            };
            if !plain.is_empty() || !listed.is_empty() {
                stages.push(Stage { column: place, plain, listed });
            }
        }
        if stages.is_empty() {
            self.refuse_services(wants);
        }
        stages
    }

    /// Hooks are handed services, so it is easy to ask a query for one, which would then never run.
    fn refuse_services(&self, wants: &[Want]) {
        let store = &self.world.components;
        let is_on_a_component = |id| {
            (0..self.world.component_types.len()).any(|place| store.column(place).has_member(id))
                || self.is_registered_member(id)
        };
        if let Some(Want { name, .. }) = wants.iter().find(|it| self.is_for_hooks(it.id) && !is_on_a_component(it.id)) {
            let message =
                format!("a query asks for `{name}`, which is no part; take it from the hook around the query");
            self.fail_in_hook(Error::invalid(message));
        }
    }

    /// The indices of the components in one column that have been given this part, in order.
    fn owners_in(&self, column: usize, part: TypeId, known: &mut Vec<(TypeId, Vec<Vec<u32>>)>) -> Vec<u32> {
        let store = &self.world.components;
        let place = known.iter().position(|(id, _)| *id == part).unwrap_or_else(|| {
            let mut by_column = vec![Vec::new(); self.world.component_types.len()];
            for slot in store.added_parts.column_of(part).into_iter().flat_map(|parts| parts.slots()) {
                let at = store.address_of(slot.entry);
                by_column[at.column].push(at.index as u32);
            }
            known.push((part, by_column));
            known.len() - 1
        });
        let mut indices = std::mem::take(&mut known[place].1[column]);
        indices.sort_unstable();
        indices
    }

    #[cold]
    fn refuse_overlap(&self, wants: &[Want]) {
        let message = format!(
            "the query for `{}` asks for one value twice, once to change it; keep only that parameter, or the whole component",
            describe(wants)
        );
        self.fail_in_hook(Error::new(ErrorKind::BusyComponent, message));
    }

    /// Who has borrowed a component or one of its parts, and what to do about it.
    pub(super) fn describe_holder(&self, owner: AnyHandle) -> String {
        let column = self.world.components.address_of(owner.entry).column;
        let mut callers = self.outer_callers.borrow().clone();
        callers.push((self.running.get(), self.running_component.get()));
        let own_type = self.world.component_types[column].hooks.owner;
        let is_own_hook =
            |(caller, entry): &&(Caller, Option<u32>)| *entry == Some(owner.entry) && caller.owner == own_type;
        if let Some((hook, _)) = callers.iter().find(is_own_hook) {
            return format!("its hook {hook}; use `self` there, or `send` it an event");
        }
        if let Some(query) = self.open_queries.borrow().iter().rfind(|query| query.column == column) {
            return format!(
                "the query for `{}` in {}; use that parameter, or collect what you need in a query before it",
                describe(&query.wants),
                query.caller
            );
        }
        // The outermost is the loop itself.
        let hooks = Vec::from_iter(callers.iter().skip(1).map(|(caller, _)| caller.to_string()));
        let place = if hooks.is_empty() { "the test".into() } else { hooks.join(" or ") };
        format!("a look-up in {place}; drop that borrow first")
    }
}
