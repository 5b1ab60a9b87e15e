import { join } from "node:path";
import { expect, it } from "vitest";
import { edgesOf, indexOnce } from "../testing.ts";
import { LANGUAGES } from "./index.ts";

const [edges, nodes] = await indexOnce(join(import.meta.dirname, "fixtures"), (index) => [
  edgesOf(index),
  index.db.all("SELECT path, kind || ' ' || qualified_name AS name FROM nodes JOIN files ON files.id = file"),
]);

// A definition, a call and an import of each fixture. Where types are followed, `Draft` has a `save` too, as a decoy.
const CASES = [
  ["typescript", "field Shop.store", "Shop.checkout calls typescript/store.ts:Store.save", "typescript/store.ts"],
  ["tsx", "function Basket", "Shop calls tsx/Basket.tsx:Basket [react]", "tsx/Basket.tsx"],
  ["javascript", "method Store.save", "checkout calls javascript/store.js:Store.save", "javascript/store.js"],
  ["vue", "function checkout", "checkout calls vue/store.ts:save", "vue/store.ts"],
  ["svelte", "function checkout", "checkout calls svelte/store.js:save", "svelte/store.js"],
  ["python", "field Shop.store", "Shop.checkout calls python/shop/store.py:Store.save", "python/shop/store.py"],
  ["go", "struct Store", "checkout calls go/store/store.go:Store.Save", "go/store/store.go"],
  ["java", "interface Saver", "Shop.checkout calls java/store/Store.java:Store.save", "java/store/Store.java"],
  ["csharp", "field Shop.Spare", "Shop.Checkout calls csharp/Store.cs:Store.Save", "csharp/Store.cs"],
  ["rust", "method Store.flush", "checkout calls rust/src/store.rs:Store.save", "rust/src/store.rs"],
  ["c", "struct store_t", "checkout calls c/store.c:store_save", "c/store.h"],
  ["cpp", "class data.Store", "checkout calls cpp/store.cpp:data.Store.save", "cpp/store.hpp"],
  ["ruby", "class Data.Store", "Shop.checkout calls ruby/store.rb:Data.Store.save", "ruby/store.rb"],
  ["php", "field Shop.store", "Shop.checkout calls php/Store.php:Store.save", "php/Store.php"],
  ["kotlin", "method Store.flush", "Shop.checkout calls kotlin/Store.kt:Store.save", "kotlin/Store.kt"],
  ["swift", "interface Saver", "Shop.checkout calls swift/Store.swift:Store.save", "?Foundation"],
  ["bash", "function save", "checkout calls bash/shop.sh:save", "?./settings.sh"],
  ["clojure", "function save", "checkout calls clojure/shop.clj:save", "?clojure.string"],
  ["dart", "class Shop", "Shop.checkout calls dart/shop.dart:save", "?dart:io"],
  ["elixir", "module Shop", "Shop.checkout calls elixir/shop.ex:Shop.save", "?Shop.Repo"],
  ["elm", "type Cart", "checkout calls elm/Shop.elm:save", "?Dict"],
  ["gdscript", "class Shop", "checkout calls gdscript/shop.gd:save", "?cart.gd"],
  ["gleam", "type Cart", "checkout calls gleam/shop.gleam:save", "?gleam/io"],
  ["haskell", "type Cart", "checkout calls haskell/Shop.hs:save", "?Data.List"],
  ["lua", "method Shop.checkout", "Shop.checkout calls lua/shop.lua:save", "?json"],
  ["nix", "function save", "checkout calls nix/shop.nix:save", "?./pkgs.nix"],
  ["perl", "function save", "checkout calls perl/Shop.pm:save", "?JSON::PP"],
  ["powershell", "method Cart.Clear", "Invoke-Checkout calls powershell/Shop.ps1:Save-Order", "?Orders"],
  ["r", "function save", "checkout calls r/shop.R:save", "?dplyr"],
  ["scala", "interface Saver", "Shop.checkout calls scala/Shop.scala:Shop.save", "?scala.collection.mutable"],
  ["zig", "struct Cart", "checkout calls zig/shop.zig:save", "?std"],
];

it("has a case for every language", () => {
  expect(CASES.map(([id]) => id).sort()).toEqual(LANGUAGES.map(({ id }) => id).sort());
});

it.each(CASES)("reads %s", (id, definition, call, imported) => {
  const own = edges.filter((edge) => edge.startsWith(`${id}/`)).map((edge) => edge.slice(edge.indexOf(": ") + 2));
  expect(nodes.filter(({ path }) => path.startsWith(`${id}/`)).map(({ name }) => name)).toContain(definition);
  expect(own).toContain(call);
  expect(own).toContainEqual(expect.stringContaining(` imports ${imported}`));
  expect(own.filter((edge) => edge.includes("[guess]"))).toEqual([]);
});
