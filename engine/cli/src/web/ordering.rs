//! Puts the functions of a program in the order of their names, and takes the names out.
//!
//! The copies of a generic function then lie side by side, where gzip sees how alike they are.

use anyhow::Result;
use std::convert::Infallible;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{self, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

/// A mangled name ends with `17h`, a hash and `E`.
const HASH_BYTES: usize = 20;

struct Ordering {
    /// For each new place among the program's own functions, the old one.
    old_places: Vec<usize>,
    /// By the old index. Imported functions come first, and stay.
    new_indices: Vec<u32>,
}

pub fn by_name(program: &[u8]) -> Result<Vec<u8>> {
    let mut imported = 0;
    let mut functions = Vec::<(&str, &[u8])>::new();
    for payload in Parser::new(0).parse_all(program) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += usize::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::CodeSectionEntry(body) => functions.push(("", body.as_bytes())),
            Payload::CustomSection(section) if let KnownCustom::Name(lists) = section.as_known() => {
                for list in lists {
                    let Name::Function(names) = list? else { continue };
                    for naming in names {
                        let naming = naming?;
                        if let Some(function) =
                            (naming.index as usize).checked_sub(imported).and_then(|it| functions.get_mut(it))
                        {
                            function.0 =
                                naming.name.get(..naming.name.len().saturating_sub(HASH_BYTES)).unwrap_or_default();
                        }
                    }
                }
            }
            _ => {}
        }
    }
    let mut old_places = Vec::from_iter(0..functions.len());
    old_places.sort_by_key(|&place| (functions[place].0, functions[place].1.len(), functions[place].1));
    let mut new_indices = Vec::from_iter(0..(imported + functions.len()) as u32);
    for (new, old) in old_places.iter().enumerate() {
        new_indices[imported + old] = (imported + new) as u32;
    }
    let mut module = Module::new();
    Ordering { old_places, new_indices }.parse_core_module(&mut module, Parser::new(0), program)?;
    Ok(module.finish())
}

type Reencoded<T = ()> = Result<T, reencode::Error>;

impl Reencode for Ordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Reencoded<u32> {
        Ok(self.new_indices[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader<'_>) -> Reencoded {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for &place in &self.old_places {
            new.function(types[place]);
        }
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader<'_>) -> Reencoded {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        for place in self.old_places.clone() {
            self.parse_function_body(new, bodies[place].clone())?;
        }
        Ok(())
    }

    /// A browser needs none, and their indices would be wrong.
    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader<'_>) -> Reencoded {
        Ok(())
    }
}
