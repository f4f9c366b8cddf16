//! Debug nodes such as `!DILocation(...)`, whose fields are put in LLVM's order and without their defaults.

use super::lexer::{Kind, Token, unescape};
use super::{Parse, Parser};
use crate::{DebugField, DebugNode, MdId};

/// Each kind of node, and its fields in printing order.
///
/// A plain field is left out if it is zero, false, null or empty. `field?` is kept whenever it is written,
/// `field~x` is left out if it is `x`, `field=x` is `x` unless it is written, and `field!` must be written.
const SCHEMAS: [(&str, &str); 28] = [
    ("DIAssignID", ""),
    ("DIBasicType", "tag~DW_TAG_base_type name size align encoding num_extra_inhabitants flags"),
    ("DICommonBlock", "scope! declaration=null name file line"),
    (
        "DICompileUnit",
        "language=DW_LANG_C_plus_plus_14 file! producer isOptimized=false flags runtimeVersion=0 splitDebugFilename \
         emissionKind=NoDebug enums retainedTypes globals imports macros dwoId splitDebugInlining~true \
         debugInfoForProfiling nameTableKind~Default rangesBaseAddress sysroot sdk",
    ),
    (
        "DICompositeType",
        "tag! name scope file line baseType size align offset num_extra_inhabitants flags elements runtimeLang \
         vtableHolder templateParams identifier discriminator dataLocation associated allocated rank? annotations \
         specification enumKind? bitStride",
    ),
    (
        "DIDerivedType",
        "tag! name scope file line baseType=null size align offset flags extraData dwarfAddressSpace? annotations",
    ),
    ("DIEnumerator", "name! value! isUnsigned"),
    ("DIFile", "filename! directory! checksumkind? checksum? source"),
    ("DIFixedPointType", "tag~DW_TAG_base_type name size align encoding flags kind? numerator? denominator? factor"),
    ("DIGenericSubrange", "count? lowerBound? upperBound? stride?"),
    (
        "DIGlobalVariable",
        "name linkageName scope=null file line type isLocal=false isDefinition=true declaration templateParams align \
         annotations",
    ),
    ("DIGlobalVariableExpression", "var! expr!"),
    ("DIImportedEntity", "tag! name scope! entity file line elements"),
    ("DILabel", "scope! name file line column isArtificial coroSuspendIdx?"),
    ("DILexicalBlock", "scope! file line column"),
    ("DILexicalBlockFile", "scope! file discriminator!"),
    ("DILocalVariable", "name arg scope! file line type flags align annotations"),
    ("DILocation", "line=0 column scope! inlinedAt isImplicitCode atomGroup atomRank"),
    ("DIMacro", "type! line name value"),
    ("DIMacroFile", "line file! nodes"),
    ("DIModule", "scope! name configMacros includePath apinotes file line isDecl"),
    ("DINamespace", "name scope! exportSymbols"),
    ("DIStringType", "tag~DW_TAG_string_type name stringLength stringLengthExpression size align encoding"),
    (
        "DISubprogram",
        "name linkageName scope=null file line type scopeLine containingType virtualIndex? thisAdjustment flags \
         spFlags=0 unit templateParams declaration retainedNodes thrownTypes annotations targetFuncName keyInstructions",
    ),
    ("DISubrange", "count? lowerBound? upperBound? stride?"),
    ("DISubroutineType", "flags cc types!"),
    ("DITemplateTypeParameter", "name type! defaulted"),
    ("DITemplateValueParameter", "tag~DW_TAG_template_value_parameter name type defaulted value!"),
];

/// A field as it was written. Its label ends in a colon.
type Written<'s> = (Token<'s>, DebugField);

fn spelled(text: &str) -> DebugField {
    match text {
        "0" => DebugField::Int(0),
        "null" => DebugField::Node(MdId::NULL),
        _ => DebugField::Words(text.into()),
    }
}

fn is_blank(field: &DebugField) -> bool {
    match field {
        DebugField::Node(node) => *node == MdId::NULL,
        DebugField::String(bytes) => bytes.is_empty(),
        DebugField::Int(number) => *number == 0,
        DebugField::Words(words) => matches!(&**words, "false" | "DIFlagZero"),
    }
}

fn emission_kind(number: i128) -> DebugField {
    let names = ["NoDebug", "FullDebug", "LineTablesOnly", "DebugDirectivesOnly"];
    usize::try_from(number)
        .ok()
        .and_then(|index| names.get(index))
        .map_or(DebugField::Int(number), |name| spelled(name))
}

fn take(fields: &mut Vec<Written>, label: &str) -> Option<DebugField> {
    let index = fields.iter().position(|(token, _)| token.text.strip_suffix(':') == Some(label))?;
    Some(fields.remove(index).1)
}

/// The `spFlags` that the separate fields of an older subprogram stand for.
fn older_subprogram_flags(fields: &mut Vec<Written>) -> DebugField {
    let parts = [
        ("virtuality", "DW_VIRTUALITY_virtual", "DISPFlagVirtual", false),
        ("isLocal", "true", "DISPFlagLocalToUnit", false),
        ("isDefinition", "true", "DISPFlagDefinition", true),
        ("isOptimized", "true", "DISPFlagOptimized", false),
    ];
    let mut flags = Vec::new();
    for (label, set, flag, default) in parts {
        if take(fields, label).map_or(default, |field| field == spelled(set)) {
            flags.push(flag);
        }
    }
    if flags.is_empty() { DebugField::Int(0) } else { DebugField::Words(flags.join(" | ").into()) }
}

impl<'s> Parser<'s> {
    pub(super) fn debug_node(&mut self, distinct: bool) -> Parse<DebugNode> {
        let head = self.advance();
        let kind = &head.text[1..];
        self.expect(b'(')?;
        let mut fields = Vec::new();
        match kind {
            "DIArgList" => self.list(b')', &mut |parser| {
                let ty = parser.data_type()?;
                let value = parser.value(ty)?;
                fields.push((Box::default(), DebugField::Node(parser.module.metadata.value(value))));
                Ok(())
            })?,
            "DIExpression" => self.list(b')', &mut |parser| {
                if !matches!(parser.token.kind, Kind::Word | Kind::Number) {
                    return parser.expected("a DWARF operator or a number");
                }
                parser.plain_field().map(|field| fields.push((Box::default(), field)))
            })?,
            _ => fields = self.labelled_fields(head)?,
        }
        let node = DebugNode { distinct, kind: kind.into(), fields: fields.into() };
        Ok(DebugNode { distinct: distinct && !node.is_inline(), ..node })
    }

    fn labelled_fields(&mut self, head: Token<'s>) -> Parse<Vec<(Box<str>, DebugField)>> {
        let mut written = Vec::new();
        self.list(b')', &mut |parser| {
            let label = parser.take(Kind::Label, "the label of a field")?;
            parser.debug_field().map(|field| written.push((label, field)))
        })?;
        let Some((kind, schema)) = SCHEMAS.iter().find(|(kind, _)| *kind == &head.text[1..]) else {
            self.warn("unknown metadata kind", head, "has no effect");
            let label = |token: Token| token.text[..token.text.len() - 1].into();
            return Ok(written.into_iter().map(|(token, field)| (label(token), field)).collect());
        };
        let mut fields = Vec::with_capacity(written.len());
        for entry in schema.split_ascii_whitespace() {
            let (label, rule) = entry.split_at(entry.find(['?', '~', '=', '!']).unwrap_or(entry.len()));
            let field = match (take(&mut written, label), rule.split_at_checked(1)) {
                (None, _) if label == "spFlags" => Some(older_subprogram_flags(&mut written)),
                (None, Some(("!", _))) => {
                    return self.fail_at(head.span(), format!("!{kind} needs the field '{label}'"));
                }
                (None, Some(("=", default))) => Some(spelled(default)),
                (Some(DebugField::Int(number)), _) if label == "emissionKind" => Some(emission_kind(number)),
                (field, Some(("~", default))) => field.filter(|field| *field != spelled(default)),
                (field, Some(_)) => field,
                (field, None) => field.filter(|field| !is_blank(field)),
            };
            fields.extend(field.map(|field| (label.into(), field)));
        }
        for (label, _) in written {
            self.warn("unknown or repeated field", label, "is ignored");
        }
        Ok(fields)
    }

    fn debug_field(&mut self) -> Parse<DebugField> {
        match self.token.kind {
            Kind::String => Ok(DebugField::String(unescape(self.advance().text).into())),
            Kind::Number => self.plain_field(),
            Kind::Word if self.token.text.starts_with(char::is_uppercase) => self.plain_field(),
            Kind::Word if matches!(self.token.text, "true" | "false") => self.plain_field(),
            _ => self.node_operand().map(DebugField::Node),
        }
    }

    /// A number, a word, or flags that are joined by `|`.
    fn plain_field(&mut self) -> Parse<DebugField> {
        let first = self.advance();
        if first.kind == Kind::Number && !self.at(b'|') {
            return first
                .text
                .parse()
                .map_or_else(|_| self.refuse("expected an integer, found", first), |n| Ok(DebugField::Int(n)));
        }
        let mut words = first.text.to_owned();
        while self.eat(b'|') {
            if !matches!(self.token.kind, Kind::Word | Kind::Number) {
                return self.expected("a flag");
            }
            words.extend([" | ", self.advance().text]);
        }
        Ok(DebugField::Words(words.into()))
    }
}
