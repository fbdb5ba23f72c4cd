//! What a script's body returns. In one that can fail, that is a `Result` or an `Option` too, so `?` works as it is.

pub enum Step<T> {
    Waiting,
    Returned(T),
}

pub trait Progress {
    type Output;
    const WAITING: Self;

    fn returned(output: Self::Output) -> Self;
    fn into_output(self) -> Option<Self::Output>;
}

impl<T> Progress for Step<T> {
    type Output = T;
    const WAITING: Self = Self::Waiting;

    #[inline]
    fn returned(output: T) -> Self {
        Self::Returned(output)
    }

    #[inline]
    fn into_output(self) -> Option<T> {
        if let Self::Returned(output) = self { Some(output) } else { None }
    }
}

impl<T, E> Progress for Result<Step<T>, E> {
    type Output = Result<T, E>;
    const WAITING: Self = Ok(Step::Waiting);

    #[inline]
    fn returned(output: Result<T, E>) -> Self {
        output.map(Step::Returned)
    }

    #[inline]
    fn into_output(self) -> Option<Result<T, E>> {
        self.map(Step::into_output).transpose()
    }
}

impl<T> Progress for Option<Step<T>> {
    type Output = Option<T>;
    const WAITING: Self = Some(Step::Waiting);

    #[inline]
    fn returned(output: Option<T>) -> Self {
        output.map(Step::Returned)
    }

    #[inline]
    fn into_output(self) -> Option<Option<T>> {
        self.map_or(Some(None), |step| step.into_output().map(Some))
    }
}

#[diagnostic::on_unimplemented(
    message = "a script that uses `?` cannot return `{Self}`",
    label = "return `engine::Result` or an `Option`"
)]
pub trait Fallible {
    type Progress;
}

impl<T, E> Fallible for Result<T, E> {
    type Progress = Result<Step<T>, E>;
}

impl<T> Fallible for Option<T> {
    type Progress = Option<Step<T>>;
}
