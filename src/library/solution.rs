//! Which Rust functions can be judged, and how their arguments and answers are converted.

use std::borrow::Borrow;
use std::marker::PhantomData;

use crate::value::{Type, Value};

/// A function or closure of one to six parameters that can be judged.
///
/// | Problem type | Parameter | Answer |
/// |---|---|---|
/// | `bool` | `bool` | `bool` |
/// | `int` | An integer of 32 bits or more | Any integer |
/// | `long` | An integer of 64 bits or more | Any integer |
/// | `double` | `f64` | `f64` |
/// | `char` | `char` | `char` |
/// | `string` | `String`, `&str` | `String`, `&'static str` |
/// | `list<T>` | `Vec<T>`, `&[T]`, `&Vec<T>` | `Vec<T>` |
/// | `tuple<A, B>`, of up to six fields | `(A, B)` | `(A, B)` |
/// | `TreeNode` | `Option<Rc<RefCell<`[`TreeNode`](crate::TreeNode)`>>>` | the same |
/// | `ListNode` | `Option<Box<`[`ListNode`](crate::ListNode)`>>` | the same |
///
/// Where the signature says `void`, return the first parameter. A problem that has only a layout
/// takes `fn(&str) -> String`, from the input's text to the output's.
///
/// A closure needs its parameter types written out. `Arguments` is inferred.
pub trait Solution<Arguments> {
    #[doc(hidden)]
    fn fits(params: &[Type], returns: &Type) -> bool;
    #[doc(hidden)]
    fn call(&mut self, types: &[Type], input: &[i32], answer: &mut Vec<i32>);
}

/// A function or closure of one to six parameters, whatever it returns.
///
/// The parameters are those of [`Solution`], with integers of any width.
pub trait Function<Arguments> {
    /// What it returns.
    type Output;
    #[doc(hidden)]
    fn declared() -> Vec<Declared>;
    #[doc(hidden)]
    fn takes(params: &[Type]) -> bool;
    #[doc(hidden)]
    fn apply(&mut self, types: &[Type], input: &[i32]) -> Self::Output;
}

impl<Arguments, F: Function<Arguments, Output: Answer>> Solution<Arguments> for F {
    fn fits(params: &[Type], returns: &Type) -> bool {
        F::takes(params) && F::Output::fits(returns)
    }
    fn call(&mut self, types: &[Type], input: &[i32], answer: &mut Vec<i32>) {
        self.apply(types, input).put(answer);
    }
}

/// The type that a parameter stands for where no problem says.
pub struct Declared {
    pub ty: Type,
    /// The least and the greatest of each integer in it, in written order.
    pub limits: Vec<(i128, u128)>,
}

impl From<Type> for Declared {
    fn from(ty: Type) -> Self {
        let has_integer = matches!(ty, Type::TreeNode | Type::ListNode);
        Self {
            ty,
            limits: Vec::from_iter(has_integer.then_some((i32::MIN.into(), i32::MAX as u128))),
        }
    }
}

pub trait Answer {
    fn fits(ty: &Type) -> bool;
    fn put(&self, words: &mut Vec<i32>);
}

pub trait Parameter: Answer + Sized {
    fn declared() -> Declared;
    fn read(ty: &Type, words: &mut &[i32]) -> Self;

    fn holds(ty: &Type) -> bool {
        Self::fits(ty)
    }

    fn read_many(count: usize, ty: &Type, words: &mut &[i32]) -> Vec<Self> {
        (0..count).map(|_| Self::read(ty, words)).collect()
    }
}

/// A parameter that is no tuple, as in `InDomain` a tuple stands for several.
pub trait Argument: Parameter {
    fn take(ty: &Type, words: &mut &[i32]) -> Self {
        Self::read(ty, words)
    }
}

macro_rules! arguments {
    ($($plain:ty),*) => {$(impl Argument for $plain {})*};
}

arguments!(bool, i32, i64, u32, u64, usize, f64, char, String);
impl<T: Parameter> Argument for Vec<T> {}

macro_rules! integers {
    ($($integer:ty $({ $($extra:tt)* })?),*) => {$(
        impl Answer for $integer {
            fn fits(ty: &Type) -> bool {
                matches!(ty, Type::Int | Type::Long)
            }

            fn put(&self, words: &mut Vec<i32>) {
                // A wider answer must not be cut down to a right one.
                let atom = if Self::BITS > 64 { (*self).try_into().unwrap_or(i64::MAX) } else { *self as i64 };
                Type::Long.encode(&Value::Atom(atom), words);
            }
        }

        impl Parameter for $integer {
            fn declared() -> Declared {
                let ty = if Self::MAX as u128 <= i32::MAX as u128 { Type::Int } else { Type::Long };
                Declared { ty, limits: vec![(Self::MIN as i128, Self::MAX as u128)] }
            }
            fn read(ty: &Type, words: &mut &[i32]) -> Self {
                ty.decode(words).map_or(0, |value| value.atom() as Self)
            }

            fn holds(ty: &Type) -> bool {
                *ty == Type::Int && Self::BITS >= 32 || *ty == Type::Long && Self::BITS >= 64
            }

            $($($extra)*)?
        }
    )*};
}

integers!(i8, i16, i64, i128, isize, u8, u16, u32, u64, u128, usize, i32 {
    fn read_many(count: usize, _: &Type, words: &mut &[i32]) -> Vec<Self> {
        words.split_off(..count).unwrap_or_default().to_vec()
    }
});

impl Answer for bool {
    fn fits(ty: &Type) -> bool {
        *ty == Type::Bool
    }

    fn put(&self, words: &mut Vec<i32>) {
        words.push((*self).into());
    }
}

impl Parameter for bool {
    fn declared() -> Declared {
        Type::Bool.into()
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        i32::read(ty, words) != 0
    }
}

impl Answer for f64 {
    fn fits(ty: &Type) -> bool {
        *ty == Type::Double
    }

    fn put(&self, words: &mut Vec<i32>) {
        Type::Double.encode(&Value::of_real(*self), words);
    }
}

impl Parameter for f64 {
    fn declared() -> Declared {
        Type::Double.into()
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        ty.decode(words).map_or(0.0, |value| value.real())
    }
}

impl Answer for char {
    fn fits(ty: &Type) -> bool {
        *ty == Type::Char
    }

    fn put(&self, words: &mut Vec<i32>) {
        words.push(*self as i32);
    }
}

impl Parameter for char {
    fn declared() -> Declared {
        Type::Char.into()
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        Self::from_u32(u32::read(ty, words)).unwrap_or_default()
    }
}

impl Answer for &str {
    fn fits(ty: &Type) -> bool {
        *ty == Type::String
    }

    fn put(&self, words: &mut Vec<i32>) {
        Type::String.encode(&Value::of_text(self), words);
    }
}

impl Answer for String {
    fn fits(ty: &Type) -> bool {
        <&str>::fits(ty)
    }

    fn put(&self, words: &mut Vec<i32>) {
        self.as_str().put(words);
    }
}

impl Parameter for String {
    fn declared() -> Declared {
        Type::String.into()
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        ty.decode(words)
            .map(|value| value.text())
            .unwrap_or_default()
    }
}

impl<T: Answer> Answer for Vec<T> {
    fn fits(ty: &Type) -> bool {
        matches!(ty, Type::List(item) if T::fits(item))
    }

    fn put(&self, words: &mut Vec<i32>) {
        words.push(self.len() as i32);
        self.iter().for_each(|item| item.put(words));
    }
}

impl<T: Parameter> Parameter for Vec<T> {
    fn declared() -> Declared {
        let Declared { ty, limits } = T::declared();
        Declared {
            ty: Type::list_of(ty),
            limits,
        }
    }
    fn read(ty: &Type, words: &mut &[i32]) -> Self {
        let (Type::List(item), Some(&count)) = (ty, words.split_off_first()) else {
            return Self::new();
        };
        T::read_many(count as usize, item, words)
    }

    fn holds(ty: &Type) -> bool {
        matches!(ty, Type::List(item) if T::holds(item))
    }
}

macro_rules! tuples {
    ($($field:ident $index:tt)*) => {
        impl<$($field: Answer),*> Answer for ($($field,)*) {
            fn fits(ty: &Type) -> bool {
                let Type::Tuple(fields) = ty else { return false };
                fields.len() == [$($index),*].len() $(&& $field::fits(&fields[$index]))*
            }

            fn put(&self, words: &mut Vec<i32>) {
                $(self.$index.put(words);)*
            }
        }

        impl<$($field: Parameter),*> Parameter for ($($field,)*) {
            fn declared() -> Declared {
                let fields = [$($field::declared()),*];
                Declared {
                    limits: fields.iter().flat_map(|field| field.limits.clone()).collect(),
                    ty: Type::Tuple(fields.map(|field| field.ty).into()),
                }
            }
            fn read(ty: &Type, words: &mut &[i32]) -> Self {
                ($($field::read(field(ty, $index), words),)*)
            }

            fn holds(ty: &Type) -> bool {
                Self::fits(ty) $(&& $field::holds(field(ty, $index)))*
            }
        }
    };
}

tuples!(A 0 B 1);
tuples!(A 0 B 1 C 2);
tuples!(A 0 B 1 C 2 D 3);
tuples!(A 0 B 1 C 2 D 3 E 4);
tuples!(A 0 B 1 C 2 D 3 E 4 G 5);

fn field(tuple: &Type, index: usize) -> &Type {
    match tuple {
        Type::Tuple(fields) => &fields[index],
        other => other,
    }
}

/// Marks a parameter that is taken by value.
pub struct Owned<T>(PhantomData<T>);
/// Marks a parameter that is taken by reference.
pub struct Borrowed<T: ?Sized>(PhantomData<T>);

/// Implements [`Function`] for every way of taking the remaining parameters by value or reference.
macro_rules! solutions {
    ([$($done:tt)*] $name:ident $($rest:ident)*) => {
        solutions!([$($done)* ($name, [Parameter], Owned<$name>, $name, $name, move)] $($rest)*);
        solutions!([$($done)* ($name, [?Sized + ToOwned<Owned: Parameter>], Borrowed<$name>, &$name, $name::Owned, ref)] $($rest)*);
    };
    ([$(($name:ident, [$($bound:tt)*], $marker:ty, $param:ty, $owned:ty, $($pass:tt)*))*]) => {
        impl<F: FnMut($($param),*) -> R, R, $($name: $($bound)*),*> Function<($($marker,)*)> for F {
            type Output = R;
            fn declared() -> Vec<Declared> {
                vec![$(<$owned>::declared()),*]
            }
            fn takes(params: &[Type]) -> bool {
                let mut params = params.iter();
                $(params.next().is_some_and(<$owned>::holds) &&)* params.next().is_none()
            }
            fn apply(&mut self, types: &[Type], mut input: &[i32]) -> R {
                let mut types = types.iter();
                self($(solutions!(@pass <$owned>::read(types.next().unwrap_or(&Type::Bool), &mut input), $($pass)*)),*)
            }
        }
    };
    (@pass $value:expr, ref) => { $value.borrow() };
    (@pass $value:expr, move) => { $value };
}

solutions!([] A);
solutions!([] A B);
solutions!([] A B C);
solutions!([] A B C D);
solutions!([] A B C D E);
solutions!([] A B C D E G);

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::spec::Signature;

    /// `None` if `solver` does not fit.
    fn answer<A, S: Solution<A>>(mut solver: S) -> Option<String> {
        let signature = Signature::of(&["list<tuple<char, double>>"], "tuple<double, char, int>");
        let types = [signature.params[0].ty.clone()];
        let input = vec![types[0].read_json(&json!([["é", -1.5]])).unwrap()];
        let mut words = Vec::new();
        S::fits(&types, &signature.returns).then(|| {
            solver.call(&types, signature.encode_inputs([&input]).get(0), &mut words);
            signature.answer_json(&words).to_string()
        })
    }

    #[test]
    fn reals_characters_and_tuples_reach_a_closure_and_come_back() {
        let fitting = answer(|pairs: &[(char, f64)]| (pairs[0].1 / 2.0, pairs[0].0, pairs.len()));
        assert_eq!(fitting.as_deref(), Some(r#"[-0.75,"é",1]"#));
        assert_eq!(answer(|pairs: &[(char, f64)]| (0.0, pairs[0].0)), None);
    }
}
