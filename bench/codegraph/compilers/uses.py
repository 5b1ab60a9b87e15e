"""Prints what clang knows of each function in some files: a JSON line for each definition and each use.

Usage, in the project's folder: uses.py FLAGS FILE...
"""
import ctypes
import json
import os
import sys

from clang.cindex import Cursor, CursorKind as Kind, Index, conf

FUNCTIONS = {Kind.FUNCTION_DECL, Kind.CXX_METHOD, Kind.FUNCTION_TEMPLATE}
printed = set()
walked = set()


def overridden(method):
    found, count = ctypes.POINTER(Cursor)(), ctypes.c_uint()
    conf.lib.clang_getOverriddenCursors(method, ctypes.byref(found), ctypes.byref(count))
    return [found[i].get_usr() for i in range(count.value)]


def emit(node, function, role, overrides=()):
    template = conf.lib.clang_getSpecializedCursorTemplate(function)
    place = node.location
    row = json.dumps({
        "file": os.path.relpath(place.file.name), "line": place.line, "name": function.spelling,
        "id": (function if template is None else template).get_usr(), "role": role, "overrides": overrides,
    })
    if row not in printed:
        printed.add(row)
        print(row)


def walk(node, called=None):
    try:
        kind = node.kind
    except ValueError:
        return
    if kind in FUNCTIONS:
        emit(node, node, "definition" if node.is_definition() else "declaration", overridden(node))
    elif kind == Kind.CALL_EXPR:
        called = node.spelling
    elif kind in (Kind.DECL_REF_EXPR, Kind.MEMBER_REF_EXPR):
        target = node.referenced
        if target is not None and target.kind in FUNCTIONS:
            emit(node, target, "call" if called == target.spelling else "value")
    for child in node.get_children():
        walk(child, called)


for path in sys.argv[2:]:
    for top in Index.create().parse(path, sys.argv[1].split()).cursor.get_children():
        file = top.location.file
        place = file and (os.path.relpath(file.name), top.location.offset)
        if place and not place[0].startswith("..") and place not in walked:
            walked.add(place)
            walk(top)
