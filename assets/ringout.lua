-- A Wireshark dissector for Ringout. protocol.md gives the bytes.
--   wireshark -X lua_script:ringout.lua capture.pcapng
-- or copy this file into Wireshark's folder of personal Lua plugins.

local ringout = Proto("ringout", "Ringout")

local TYPES = {
    "Station vector", "Links update", "Ring disconnect", "Connect request", "Disconnect request",
    "Vector request", "Ack", "Knock", "Challenge", "Refusal", "Probe", "Piece", "Handover", "Step",
    "Sighting",
    [32] = "Board hello", [33] = "Board input", [34] = "Board snapshot", [35] = "Board close",
}
local ROUTES = { [0] = "the ring", "the ring, in the lab", "out on a loop of one", "back on a loop of one" }
local HEADER, TAG, CRC = 4, 8, 4

local field = {
    type = ProtoField.uint8("ringout.type", "Type", base.DEC, TYPES),
    id = ProtoField.string("ringout.id", "Protocol id"),
    version = ProtoField.uint8("ringout.version", "Version"),
    from = ProtoField.bytes("ringout.from", "Sender's run"),
    to = ProtoField.bytes("ringout.to", "Recipient's run"),
    counter = ProtoField.uint32("ringout.counter", "Counter"),
    acks = ProtoField.uint8("ringout.acks", "Answers", base.DEC, { [0] = "a hop", "a control frame" }),
    term = ProtoField.uint32("ringout.epoch.term", "Epoch: term"),
    admin = ProtoField.uint8("ringout.epoch.admin", "Epoch: admin's seat"),
    epoch = ProtoField.uint32("ringout.epoch.counter", "Epoch: counter"),
    lap = ProtoField.uint32("ringout.lap", "Lap"),
    attempt = ProtoField.uint8("ringout.attempt", "Attempt"),
    first = ProtoField.uint8("ringout.first", "First attempt to arrive"),
    period = ProtoField.uint32("ringout.period", "Period, microseconds"),
    lap_time = ProtoField.uint32("ringout.lap_time", "Last lap, microseconds"),
    seating = ProtoField.uint32("ringout.seating", "Seating"),
    share = ProtoField.uint32("ringout.share", "Share, bytes"),
    complaint = ProtoField.uint8("ringout.complaint", "Complaint", base.DEC,
        { [0] = "overdue", "successor silent" }),
    route = ProtoField.uint8("ringout.route", "Route", base.DEC, ROUTES),
    cookie = ProtoField.bytes("ringout.cookie", "Cookie"),
    encrypted = ProtoField.bytes("ringout.encrypted", "Encrypted under the room's key"),
    rest = ProtoField.bytes("ringout.rest", "Rest of the body"),
    tag = ProtoField.bytes("ringout.tag", "Tag"),
    crc = ProtoField.uint32("ringout.crc", "CRC-32", base.HEX),
}
ringout.fields = field

local function dissect_body(buffer, tree, kind)
    local at, finish = HEADER, buffer:len() - TAG - CRC

    local function fixed(which, length)
        if at + length > finish then return -1 end
        tree:add(which, buffer(at, length))
        at = at + length
        return buffer(at - 1, 1):uint()
    end

    local function varint(which)
        local value, scale = 0, 1
        for last = at, math.min(at + 4, finish - 1) do
            local byte = buffer(last, 1):uint()
            value, scale = value + byte % 128 * scale, scale * 128
            if byte < 128 then
                tree:add(which, buffer(at, last - at + 1), value % 4294967296)
                at = last + 1
                return value
            end
        end
        at = finish
        return -1
    end

    local function epoch()
        return string.format("epoch %d.%d.%d", varint(field.term), fixed(field.admin, 1), varint(field.epoch))
    end

    local function lap()
        return string.format("%s, lap %d, attempt %d", epoch(), varint(field.lap), fixed(field.attempt, 1))
    end

    local summary
    if kind == 1 then
        summary = lap()
        for _, which in ipairs({ field.period, field.lap_time, field.seating, field.share }) do varint(which) end
        local route = fixed(field.route, 1)
        if route >= 2 and ROUTES[route] then summary = summary .. ", " .. ROUTES[route] end
    elseif kind == 7 and fixed(field.acks, 1) == 0 then
        summary = lap()
        fixed(field.first, 1)
    elseif kind == 8 or kind == 9 then
        fixed(field.from, 6)
    elseif kind ~= 10 then
        fixed(field.from, 6)
        fixed(field.to, 6)
        summary = string.format("#%d", varint(field.counter))
        if kind == 2 or kind == 6 then summary = summary .. ", " .. epoch() end
        if kind == 6 then fixed(field.complaint, 1) end
        if kind == 4 or kind == 32 then fixed(field.cookie, 8) end
        if kind == 4 or kind == 12 or kind == 32 then fixed(field.encrypted, math.max(finish - at, 1)) end
    end
    if at < finish then tree:add(field.rest, buffer(at, finish - at)) end
    return summary
end

local function dissect(buffer, packet, root)
    if buffer:len() < HEADER + TAG + CRC or buffer(1, 2):string() ~= "RO" then return false end
    local kind = buffer(0, 1):uint()
    if not TYPES[kind] then return false end
    local tree = root:add(ringout, buffer(), "Ringout: " .. TYPES[kind])
    tree:add(field.type, buffer(0, 1))
    tree:add(field.id, buffer(1, 2))
    tree:add(field.version, buffer(3, 1))
    local summary = dissect_body(buffer, tree, kind)
    tree:add(field.tag, buffer(buffer:len() - TAG - CRC, TAG))
    tree:add(field.crc, buffer(buffer:len() - CRC, CRC))
    packet.cols.protocol = "Ringout"
    packet.cols.info = TYPES[kind] .. (summary and ", " .. summary or "")
    return true
end

-- Stations use any free port, so frames are known by their content.
ringout:register_heuristic("udp", dissect)
