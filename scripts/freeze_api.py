"""Prints a Rust module that compiles only while every public item of a release keeps its type.

Its input is rustdoc's JSON of that release. docs/development.md has the commands.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# Traits that the compiler adds and programs cannot name, or do not rely on.
UNPROMISED = {"Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin", "Unpin", "UnwindSafe", "RefUnwindSafe"}
PUBLIC_CRATES = {"core": "std", "alloc": "std", "serde_core": "serde"}


class Api:
    def __init__(self, crate: Node) -> None:
        self.index: dict[str, Node] = crate["index"]
        self.foreign: dict[str, Node] = crate["paths"]
        self.items = sorted(self.walk(self.item(crate["root"]), "ninefold"), key=lambda found: found[0])
        self.paths = {item["id"]: path for path, item in self.items}
        # What `Self` stands for, with its associated types.
        self.own: dict[str, str] = {}

    def item(self, number: int) -> Node:
        return self.index[str(number)]

    def walk(self, module: Node, prefix: str) -> Iterator[tuple[str, Node]]:
        for item in map(self.item, module["inner"]["module"]["items"]):
            use = item["inner"].get("use")
            name, target = (use["name"], self.item(use["id"])) if use else (item["name"], item)
            if "module" in target["inner"]:
                yield from self.walk(target, f"{prefix}::{name}")
            else:
                yield f"{prefix}::{name}", target

    def path(self, node: Node, bindings: tuple[str, ...] = ()) -> str:
        name = self.paths.get(node["id"])
        if name is None:
            crate, module, *rest = self.foreign[str(node["id"])]["path"]
            name = "::".join([PUBLIC_CRATES.get(crate, crate), module, *rest[-1:]])
        args = node["args"] or {}
        if call := args.get("parenthesized"):
            return f"{name}({', '.join(map(self.type, call['inputs']))}){self.output(call)}"
        listed = args.get("angle_bracketed", {"args": [], "constraints": []})
        parts = [arg.get("lifetime") or self.type(arg["type"]) for arg in listed["args"]]
        for bound in listed["constraints"]:
            if equality := bound["binding"].get("equality"):
                parts.append(f"{bound['name']} = {self.type(equality['type'])}")
            else:
                parts.append(f"{bound['name']}: {self.bounds(bound['binding']['constraint'])}")
        return name + angled([*parts, *bindings])

    def bounds(self, bounds: list[Node]) -> str:
        def one(bound: Node) -> str:
            if "use" in bound:
                return "use" + (angled([next(iter(each.values())) for each in bound["use"]]) or "<>")
            return bound.get("outlives") or self.path(bound["trait_bound"]["trait"])

        return " + ".join(map(one, bounds))

    def type(self, node: Node) -> str:
        [(kind, inner)] = node.items()
        match kind:
            case "resolved_path":
                return self.path(inner)
            case "primitive" | "generic":
                return str(self.own.get(inner, inner))
            case "tuple":
                return f"({''.join(self.type(part) + ', ' for part in inner).strip()})"
            case "slice":
                return f"[{self.type(inner)}]"
            case "array":
                return f"[{self.type(inner['type'])}; {inner['len']}]"
            case "impl_trait":
                return f"impl {self.bounds(inner)}"
            case "dyn_trait":
                parts = [self.path(each["trait"]) for each in inner["traits"]] + [inner["lifetime"]]
                return f"(dyn {' + '.join(filter(None, parts))})"
            case "borrowed_ref":
                words = [inner["lifetime"], inner["is_mutable"] and "mut", self.type(inner["type"])]
                return "&" + " ".join(filter(None, words))
            case "qualified_path":
                return f"{self.type(inner['self_type'])}::{inner['name']}"
        raise ValueError(f"a type of the kind {kind} needs a case here")

    def output(self, signature: Node) -> str:
        return f" -> {self.type(signature['output'])}" if signature["output"] else ""

    def generics(self, *lists: Node) -> tuple[list[str], str]:
        """The parameters, lifetimes first, and the `where` clause."""
        parameters = []
        for each in (parameter for generics in lists for parameter in generics["params"]):
            kind = each["kind"].get("type", {})
            if not kind.get("is_synthetic"):
                parameters.append(each["name"] + (f": {self.bounds(kind['bounds'])}" if kind.get("bounds") else ""))
        predicates = [each["bound_predicate"] for generics in lists for each in generics["where_predicates"]]
        clause = ", ".join(f"{self.type(each['type'])}: {self.bounds(each['bounds'])}" for each in predicates)
        return sorted(parameters, key=lambda name: name[0] != "'"), clause and f" where {clause}"

    def call(self, path: str, function: Node, outer: list[Node], more: tuple[str, ...] = ()) -> str:
        """A function with the same signature, which calls it."""
        parameters, clause = self.generics(*outer, function["generics"])
        types = [self.type(kind) for _, kind in function["sig"]["inputs"]]
        output = self.output(function["sig"])
        is_method = bool(types) and function["sig"]["inputs"][0][0] == "self"
        if is_method and types[0].startswith("&") and not types[0].startswith("&'"):
            # Outside a method, the output no longer borrows from `self` unless it says so.
            parameters.insert(0, "'s")
            types[0] = "&'s " + types[0][1:]
            output = output.replace("'_", "'s").replace("&", "&'s ").replace("&'s '", "&'")
        names = [f"a{place}" for place in range(len(types))]
        inputs = ", ".join(f"{name}: {kind}" for name, kind in zip(names, types, strict=True))
        head = "const fn" if function["header"]["is_const"] else "fn"
        return f"{head} f{angled([*parameters, *more])}({inputs}){output}{clause} {{ {path}({', '.join(names)}) }}"

    def implementations(self, path: str, numbers: list[int]) -> Iterator[str]:
        for block in (self.item(number)["inner"]["impl"] for number in numbers):
            trait = block["trait"]
            if block["blanket_impl"] or block["is_negative"] or trait and trait["path"].split("::")[-1] in UNPROMISED:
                continue
            self.own = {"Self": self.type(block["for"])}
            members = [self.item(number) for number in block["items"]]
            if trait:
                bindings = tuple(
                    f"{member['name']} = {self.type(member['inner']['assoc_type']['type'])}"
                    for member in members
                    if "assoc_type" in member["inner"]
                )
                parameters, clause = self.generics(block["generics"])
                check = f"fn has{angled([*parameters, 'X: ' + self.path(trait, bindings)])}() {{}}"
                arguments = [name.split(":")[0] for name in parameters if name[0] != "'"] + [self.own["Self"]]
                yield f"fn f{angled(parameters)}(){clause} {{ {check} has::{angled(arguments)}(); }}"
                continue
            for member in members:
                if function := member["inner"].get("function"):
                    yield self.call(f"{path}::{member['name']}", function, [block["generics"]])
                else:
                    yield f"const C: {self.type(member['inner']['assoc_const']['type'])} = {path}::{member['name']};"

    def fields(self, path: str, own: str, item: Node, kind: Node | str) -> Iterator[str]:
        """Takes each field out of a struct or a variant, and builds one if a program could."""
        forms: Node = kind if isinstance(kind, dict) else {"unit": []}
        [(form, shape)] = forms.items()
        numbers = shape["fields"] if isinstance(shape, dict) else shape
        fields = [self.item(number) for number in numbers if number is not None]
        typed = [(field["name"], self.type(field["inner"]["struct_field"])) for field in fields]
        lifetimes = angled(["'a"] if "'a" in own else [])
        for name, kind_of_field in typed:
            take = f"if let {path} {{ {name}: y, .. }} = x {{ let _: &{kind_of_field} = y; }}"
            yield f"fn f{lifetimes}(x: &{own}) {{ {take} }}"
        is_whole = len(fields) == len(numbers) and not (isinstance(shape, dict) and shape["has_stripped_fields"])
        if is_whole and "non_exhaustive" not in item["attrs"]:
            inputs = ", ".join(f"a{name}: {kind_of_field}" for name, kind_of_field in typed)
            built = {
                "unit": "",
                "tuple": f"({', '.join(f'a{name}' for name, _ in typed)})",
            }.get(form, f" {{ {', '.join(f'{name}: a{name}' for name, _ in typed)} }}")
            yield f"fn f{lifetimes}({inputs}) -> {own} {{ {path}{built} }}"

    def trait(self, path: str, trait: Node) -> Iterator[str]:
        """Calls each method, and implements those that have no default."""
        required = []
        for member in map(self.item, trait["items"]):
            function, self.own = member["inner"]["function"], {"Self": "X"}
            yield self.call(f"{path}::{member['name']}", function, [], (f"X: {path} + ?Sized",))
            self.own = {}
            inputs = [f"{'self' if name == 'self' else '_'}: {self.type(kind)}" for name, kind in function["sig"]["inputs"]]
            required.append((function["has_body"], f"fn {member['name']}({', '.join(inputs)}){self.output(function['sig'])}"))
        for with_defaults in (False, True):
            methods = " ".join(f"{head} {{ unreachable!() }}" for has_body, head in required if with_defaults or not has_body)
            yield f"struct X; impl {path} for X {{ {methods} }}"
        if trait["is_dyn_compatible"]:
            yield f"fn f(_: &dyn {path}) {{}}"

    def checks(self, path: str, item: Node) -> Iterator[str]:
        [(kind, inner)] = item["inner"].items()
        parameters = angled([each["name"] for each in inner.get("generics", {"params": []})["params"]])
        own = path + parameters
        self.own = {"Self": own}
        match kind:
            case "function":
                yield self.call(path, inner, [])
            case "constant":
                yield f"const C: {self.type(inner['type'])} = {path};"
            case "type_alias":
                yield f"fn f{parameters}(x: {own}) -> {self.type(inner['type'])} {{ x }}"
            case "trait":
                yield from self.trait(path, inner)
            case "struct":
                yield from self.fields(path, own, item, inner["kind"])
            case "enum":
                variants = [self.item(number) for number in inner["variants"]]
                arms = [f"{path}::{variant['name']} {{ .. }}" for variant in variants]
                rest = ", _ => {}" if "non_exhaustive" in item["attrs"] else ""
                yield f"fn f{parameters}(x: {own}) {{ match x {{ {' | '.join(arms)} => {{}}{rest} }} }}"
                for variant in variants:
                    yield from self.fields(f"{path}::{variant['name']}", own, variant, variant["inner"]["variant"]["kind"])
            case _:
                raise ValueError(f"an item of the kind {kind} needs a case here")
        if kind in ("struct", "enum"):
            yield from self.implementations(path, inner["impls"])


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""


def main() -> None:
    api, seen = Api(json.loads(Path(sys.argv[1]).read_text())), set[str]()
    print("//! Every public item of a release, with its type. `scripts/freeze_api.py` wrote this: never edit it.")
    print("#![allow(dead_code, deprecated, irrefutable_let_patterns, unused_parens, clippy::all)]")
    for path, item in api.items:
        print(f"\n// {path}")
        for check in api.checks(path, item):
            if check not in seen:
                print(f"const _: () = {{ {check} }};")
            seen.add(check)


if __name__ == "__main__":
    main()
